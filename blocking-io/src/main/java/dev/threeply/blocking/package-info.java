/** Performs tasks by blocking the calling thread, whatever kind of thread that is. */
@NullMarked
package dev.threeply.blocking;

import org.jspecify.annotations.NullMarked;
