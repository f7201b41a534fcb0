/** The engines' routes on Vert.x. */
@NullMarked
package dev.threeply.peers.vertx;

import org.jspecify.annotations.NullMarked;
