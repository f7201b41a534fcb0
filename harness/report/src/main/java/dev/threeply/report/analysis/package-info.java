/** What the rows show: ratios, verdicts, findings and changes between runs. */
@NullMarked
package dev.threeply.report.analysis;

import org.jspecify.annotations.NullMarked;
