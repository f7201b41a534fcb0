/** Sockets, TLS, and the readers that find where a response ends. */
@NullMarked
package dev.threeply.generator.transport;

import org.jspecify.annotations.NullMarked;
