/** The engines' routes on Spring MVC. */
@NullMarked
package dev.threeply.peers.mvc;

import org.jspecify.annotations.NullMarked;
