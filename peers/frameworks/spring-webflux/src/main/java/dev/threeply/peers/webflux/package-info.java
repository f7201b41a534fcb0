/** The engines' routes on Spring WebFlux. */
@NullMarked
package dev.threeply.peers.webflux;

import org.jspecify.annotations.NullMarked;
