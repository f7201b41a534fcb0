/**
 * One handler API for every engine: a wait is a value, and each engine performs it in its own way.
 */
@NullMarked
package dev.threeply.api;

import org.jspecify.annotations.NullMarked;
