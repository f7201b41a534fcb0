/** Loads of several fixed rates in turn: steps, ramps, and the search for the highest rate. */
@NullMarked
package dev.threeply.generator.steps;

import org.jspecify.annotations.NullMarked;
