package dev.threeply.report.analysis;

import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Spread;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * How many times one figure is another, and how far chance may have moved that.
 *
 * @param value the quotient of the two medians, each rounded as it is printed
 */
record Ratio(double value, Sample top, Sample bottom) {
  /** Trials that agree better than this do so by luck, or because they count whole rounds. */
  private static final double LEAST_DEVIATION = 0.005;

  /** Zero has no logarithm, so a trial that gave zero counts as this share of the larger figure. */
  private static final double SHARE_FOR_ZERO = 0.001;

  /** The logarithms of one side's trials. */
  record Sample(int size, double mean, double variance) {
    static Sample of(List<Double> values, double forZero) {
      double[] logs = values.stream().mapToDouble(v -> Math.log(v > 0 ? v : forZero)).toArray();
      double mean = Arrays.stream(logs).average().orElseThrow();
      double squares = Arrays.stream(logs).map(log -> (log - mean) * (log - mean)).sum();
      return new Sample(logs.length, mean, squares / Math.max(1, logs.length - 1));
    }
  }

  record ConfidenceInterval(double low, double high) {
    ConfidenceInterval inverse() {
      return new ConfidenceInterval(1 / high, 1 / low);
    }

    /** Rounded outwards, so that it never looks narrower than it is. */
    String text() {
      return show(low, RoundingMode.FLOOR) + " to " + show(high, RoundingMode.CEILING);
    }
  }

  /** Empty if a side has no trials, or neither has a figure above zero. */
  static Optional<Ratio> of(List<Double> top, List<Double> bottom) {
    double above = printedMedian(top);
    double below = printedMedian(bottom);
    double forZero = Math.max(above, below) * SHARE_FOR_ZERO;
    if (!(forZero > 0)) {
      return Optional.empty();
    }
    double value = (above > 0 ? above : forZero) / (below > 0 ? below : forZero);
    return Optional.of(new Ratio(value, Sample.of(top, forZero), Sample.of(bottom, forZero)));
  }

  /** The median, rounded as a table or sentence shows it. NaN if there are no values. */
  static double printedMedian(List<Double> values) {
    String text = NumberText.of(Spread.of(values).median());
    return text.isEmpty() ? Double.NaN : Double.parseDouble(text.replace(",", ""));
  }

  /** The number of trials on the side that has fewer. */
  int trials() {
    return Math.min(top.size, bottom.size);
  }

  /**
   * Student's t interval for the ratio of geometric means, stretched if need be to hold the value.
   * It misses the true ratio with the given probability. Each side needs two trials.
   */
  ConfidenceInterval interval(double risk) {
    double margin = margin(risk);
    return new ConfidenceInterval(
        Math.min(value, ofMeans() / margin), Math.max(value, ofMeans() * margin));
  }

  /** The factor by which the interval reaches above and below the ratio of the means. */
  double margin(double risk) {
    double t = TDistribution.of(freedom()).inverseSurvivalProbability(risk / 2);
    return Math.exp(t * standardError());
  }

  double ofMeans() {
    return Math.exp(top.mean - bottom.mean);
  }

  /**
   * What this would be after more trials on each side, with their variance scaled by a factor. By
   * then the medians will have come close to the means. The larger is on top.
   */
  Ratio after(int moreTrials, double varianceFactor) {
    Sample one = new Sample(top.size + moreTrials, top.mean, top.variance * varianceFactor);
    Sample other =
        new Sample(bottom.size + moreTrials, bottom.mean, bottom.variance * varianceFactor);
    return ofMeans() >= 1 ? new Ratio(ofMeans(), one, other) : new Ratio(1 / ofMeans(), other, one);
  }

  /** More trials of one side do not tell how noisy the other is, so the fewer count for both. */
  int freedom() {
    return 2 * (trials() - 1);
  }

  String text() {
    return show(value, RoundingMode.HALF_EVEN);
  }

  /** The pooled variance is too small where the noisier side has fewer trials. */
  private double standardError() {
    double pooled =
        ((top.size - 1) * top.variance + (bottom.size - 1) * bottom.variance)
            / (top.size + bottom.size - 2);
    double variance = Math.max(pooled, LEAST_DEVIATION * LEAST_DEVIATION);
    return Math.sqrt(
        Math.max(
            variance / top.size + variance / bottom.size,
            top.variance / top.size + bottom.variance / bottom.size));
  }

  /** Three digits, or four just above 1, so that a reader sees on which side of 1 it lies. */
  private static String show(double number, RoundingMode rounding) {
    if (number > 1e6 || number < 1e-6) {
      return number > 1 ? "over a million" : "0";
    }
    BigDecimal exact = new BigDecimal(number, MathContext.DECIMAL32);
    if (number >= 1000 || number < 0.1) {
      return NumberText.exact(exact.round(new MathContext(3, rounding)).doubleValue());
    }
    boolean needsMore = number < 1 || (number > 1 && number < 1.01);
    int decimals = needsMore ? 3 : number < 10 ? 2 : number < 100 ? 1 : 0;
    return exact.setScale(decimals, rounding).toPlainString();
  }
}
