/** Renders the result of a load: for the terminal, as JSON, as rows, and in HdrHistogram files. */
@NullMarked
package dev.threeply.generator.output;

import org.jspecify.annotations.NullMarked;
