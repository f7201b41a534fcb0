/**
 * The lessons. Each introduces an idea, asks for a prediction, runs an experiment on the real
 * engines, and explains the figures if they bear its claims out.
 */
@NullMarked
package dev.threeply.workshop.lesson;

import org.jspecify.annotations.NullMarked;
