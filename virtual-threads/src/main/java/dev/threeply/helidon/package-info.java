/**
 * The virtual-threads engine: Helidon's WebServer (Nima), with a virtual thread for each
 * connection. Start at {@code HelidonConnection}.
 */
@NullMarked
package dev.threeply.helidon;

import org.jspecify.annotations.NullMarked;
