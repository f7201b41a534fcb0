package dev.threeply.generator.ab;

import org.HdrHistogram.Histogram;

/** One row of "Connection Times", in constant memory. Figures are in microseconds. */
final class ConnectionTimes {
  private final Histogram micros = new Histogram(4);

  void add(long nanos) {
    micros.recordValue(nanos / 1_000);
  }

  long min() {
    return micros.getMinValue();
  }

  long max() {
    return micros.getMaxValue();
  }

  long mean() {
    return Math.round(micros.getMean());
  }

  long median() {
    long count = micros.getTotalCount();
    return (ranked((count - 1) / 2) + ranked(count / 2)) / 2;
  }

  /** Of a sample: divided by n - 1. */
  double deviation() {
    long count = micros.getTotalCount();
    return count < 2 ? 0 : micros.getStdDeviation() * Math.sqrt(count / (count - 1.0));
  }

  /** What a sorted list of the times would hold at this index, or at its end. */
  long ranked(long index) {
    return micros.getValueAtPercentile(100 * (index + 0.5) / micros.getTotalCount());
  }

  static long millis(long micros) {
    return (micros + 500) / 1_000;
  }
}
