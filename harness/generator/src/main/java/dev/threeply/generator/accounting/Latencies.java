package dev.threeply.generator.accounting;

import org.HdrHistogram.Histogram;

/**
 * A distribution of times. Its figures are 0 when it is empty.
 *
 * @param histogram in microseconds
 */
public record Latencies(Histogram histogram) {
  public boolean isEmpty() {
    return histogram.getTotalCount() == 0;
  }

  public double meanMs() {
    return histogram.getMean() / 1e3;
  }

  public double deviationMs() {
    return histogram.getStdDeviation() / 1e3;
  }

  public double minMs() {
    return isEmpty() ? 0 : histogram.getMinValue() / 1e3;
  }

  public double percentileMs(double percentile) {
    return histogram.getValueAtPercentile(percentile) / 1e3;
  }

  public double maxMs() {
    return histogram.getMaxValue() / 1e3;
  }
}
