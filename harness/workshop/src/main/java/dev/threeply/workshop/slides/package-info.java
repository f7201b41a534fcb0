/**
 * Turns a Markdown deck into one HTML file, with code from the sources and charts from a results
 * file.
 */
@NullMarked
package dev.threeply.workshop.slides;

import org.jspecify.annotations.NullMarked;
