/** Turns rows into tables, verdicts, charts and pages. It knows nothing but the rows. */
@NullMarked
package dev.threeply.report;

import org.jspecify.annotations.NullMarked;
