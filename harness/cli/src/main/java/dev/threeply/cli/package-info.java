/** The command line: parses options, calls the other packages, and prints. */
@NullMarked
package dev.threeply.cli;

import org.jspecify.annotations.NullMarked;
