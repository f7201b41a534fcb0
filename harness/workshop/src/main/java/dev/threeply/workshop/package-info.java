/** What the lessons, the lab, the slides and the exercises share. */
@NullMarked
package dev.threeply.workshop;

import org.jspecify.annotations.NullMarked;
