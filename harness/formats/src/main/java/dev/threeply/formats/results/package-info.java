/** The results file: its columns and rows, how it is written, and how it is read back. */
@NullMarked
package dev.threeply.formats.results;

import org.jspecify.annotations.NullMarked;
