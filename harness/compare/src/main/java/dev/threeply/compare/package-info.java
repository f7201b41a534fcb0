/** Runs a comparison and saves its rows. Start reading at {@link Comparison}. */
@NullMarked
package dev.threeply.compare;

import org.jspecify.annotations.NullMarked;
