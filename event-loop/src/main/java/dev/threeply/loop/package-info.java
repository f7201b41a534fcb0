/** The event-loop engine: one thread serves many connections, and nothing on it ever blocks. */
@NullMarked
package dev.threeply.loop;

import org.jspecify.annotations.NullMarked;
