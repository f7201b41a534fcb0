/**
 * Lays a chart out once, as lines, shapes and text, and writes that as SVG or PNG. SVG needs no
 * fonts.
 */
@NullMarked
package dev.threeply.report.charts.drawing;

import org.jspecify.annotations.NullMarked;
