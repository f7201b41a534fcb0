/** Reads what other load tools write: JMeter's, Locust's and ab's logs, and percentile tables. */
@NullMarked
package dev.threeply.report.logs;

import org.jspecify.annotations.NullMarked;
