/**
 * What all engines share: what to do for a connection, a request and a fetch, written as tasks. How
 * to wait is left to each engine.
 */
@NullMarked
package dev.threeply.core;

import org.jspecify.annotations.NullMarked;
