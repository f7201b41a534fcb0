/**
 * The {@code host} process, which starts, watches, measures and ends the servers of one machine.
 * Start at {@link Supervisor}.
 */
@NullMarked
package dev.threeply.hosting.supervisor;

import org.jspecify.annotations.NullMarked;
