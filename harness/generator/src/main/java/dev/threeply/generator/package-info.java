/**
 * The load generator. A {@code Plan} says what to send, a {@link LoadRun} sends it, and each {@code
 * Window} on the run ends in a {@code WindowSummary} that accounts for every request.
 */
@NullMarked
package dev.threeply.generator;

import org.jspecify.annotations.NullMarked;
