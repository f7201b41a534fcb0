/** The results file: its columns and rows, how it is written, and how it is read back. */
@NullMarked
package dev.threeply.results;

import org.jspecify.annotations.NullMarked;
