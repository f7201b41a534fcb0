/** Turns scenarios into a list of fresh servers, each with the levels to measure on it. */
@NullMarked
package dev.threeply.compare.schedule;

import org.jspecify.annotations.NullMarked;
