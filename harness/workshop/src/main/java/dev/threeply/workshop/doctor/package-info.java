/** Checks whether a machine is fit for measuring and teaching, and says how to make it so. */
@NullMarked
package dev.threeply.workshop.doctor;

import org.jspecify.annotations.NullMarked;
