/**
 * The load generator. A {@link Plan} says what to send, a {@link Run} sends it, and a {@link
 * Window} on the run ends in a {@link Summary} that accounts for every request.
 */
@NullMarked
package dev.threeply.generator;

import org.jspecify.annotations.NullMarked;
