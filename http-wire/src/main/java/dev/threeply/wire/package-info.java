/**
 * Bytes to messages and back, by RFC 9112: framing and keep-alive rules. No sockets, no threads.
 */
@NullMarked
package dev.threeply.wire;

import org.jspecify.annotations.NullMarked;
