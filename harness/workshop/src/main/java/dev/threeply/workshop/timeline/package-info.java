/** Records which thread does what for a few real requests, and lays it out as lanes. */
@NullMarked
package dev.threeply.workshop.timeline;

import org.jspecify.annotations.NullMarked;
