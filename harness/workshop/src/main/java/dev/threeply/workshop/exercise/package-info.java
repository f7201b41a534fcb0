/**
 * Checks a learner's handler on the real engines. A scripted backend holds its answers back, so
 * what is checked is the order of events, and not a speed.
 */
@NullMarked
package dev.threeply.workshop.exercise;

import org.jspecify.annotations.NullMarked;
