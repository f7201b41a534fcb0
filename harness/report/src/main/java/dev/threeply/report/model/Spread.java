package dev.threeply.report.model;

import java.util.Collection;

/** The median of some values, and their range. All are NaN where there are no values. */
public record Spread(double median, double low, double high) {
  public static Spread of(double value) {
    return new Spread(value, value, value);
  }

  public static Spread of(Collection<Double> values) {
    double[] sorted = values.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    int n = sorted.length;
    return n == 0
        ? of(Double.NaN)
        : new Spread((sorted[(n - 1) / 2] + sorted[n / 2]) / 2, sorted[0], sorted[n - 1]);
  }

  public boolean exists() {
    return !Double.isNaN(median);
  }
}
