/** What users type, and how a mistake in it is reported. */
@NullMarked
package dev.threeply.formats.input;

import org.jspecify.annotations.NullMarked;
