/** The thread-pool engine, and the two controls that give each connection a thread. */
@NullMarked
package dev.threeply.threads;

import org.jspecify.annotations.NullMarked;
