/** The report as HTML, as Markdown and as text for a terminal. */
@NullMarked
package dev.threeply.report.pages;

import org.jspecify.annotations.NullMarked;
