/**
 * The lessons: each shows some source, runs an experiment on the real engines, and checks its
 * claim.
 */
@NullMarked
package dev.threeply.workshop.lesson;

import org.jspecify.annotations.NullMarked;
