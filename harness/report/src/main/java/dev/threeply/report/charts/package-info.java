/** Chooses what each chart shows. */
@NullMarked
package dev.threeply.report.charts;

import org.jspecify.annotations.NullMarked;
