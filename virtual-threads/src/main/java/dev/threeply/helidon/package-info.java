/**
 * The virtual-threads engine: Helidon's HTTP/1.1 server code (Nima), on a virtual thread for each
 * connection.
 */
@NullMarked
package dev.threeply.helidon;

import org.jspecify.annotations.NullMarked;
