/** The rows of a results file, grouped by scenario, level and engine. */
@NullMarked
package dev.threeply.report.model;

import org.jspecify.annotations.NullMarked;
