/** Counts and times the requests of each measured window. */
@NullMarked
package dev.threeply.generator.accounting;

import org.jspecify.annotations.NullMarked;
