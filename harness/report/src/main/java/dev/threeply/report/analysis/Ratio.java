package dev.threeply.report.analysis;

import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.TrialValues;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * How many times one measure is another, with a t interval on the logarithm. With no degrees of
 * freedom there was one trial, and there is no interval.
 */
public record Ratio(double value, double standardError, int freedom) {
  private static final double CONFIDENCE = 0.95;

  /** Paired by trial where both took turns in the same trials. Empty if any value is zero. */
  public static Optional<Ratio> of(TrialValues top, TrialValues bottom) {
    if (!top.arePositive() || !bottom.arePositive()) {
      return Optional.empty();
    }
    List<Double> logs = new ArrayList<>();
    top.numbered()
        .forEach(
            (trial, value) -> {
              Double other = bottom.numbered().get(trial);
              if (other != null) {
                logs.add(Math.log(value / other));
              }
            });
    int n = logs.size();
    if (n < 2) {
      return unpaired(top, bottom);
    }
    return Optional.of(
        new Ratio(Math.exp(mean(logs)), Math.sqrt(squares(logs) / (n - 1) / n), n - 1));
  }

  /** For separate runs, whose first trials have no more in common than any other two. */
  static Optional<Ratio> unpaired(TrialValues top, TrialValues bottom) {
    if (!top.arePositive() || !bottom.arePositive()) {
      return Optional.empty();
    }
    List<Double> a = top.values().stream().map(Math::log).toList();
    List<Double> b = bottom.values().stream().map(Math::log).toList();
    double value = Math.exp(mean(a) - mean(b));
    if (a.size() < 2 || b.size() < 2) {
      return Optional.of(new Ratio(value, Double.NaN, 0));
    }
    int freedom = a.size() + b.size() - 2;
    double variance = (squares(a) + squares(b)) / freedom;
    double error = Math.sqrt(variance * (1.0 / a.size() + 1.0 / b.size()));
    return Optional.of(new Ratio(value, error, freedom));
  }

  public boolean isIndicative() {
    return freedom == 0;
  }

  /** Whether the 95% interval leaves out 1. */
  boolean isClear() {
    return isClearAmong(1);
  }

  /** Clear even as one of so many comparisons, some of which chance would make look clear. */
  boolean isClearAmong(int comparisons) {
    return !isIndicative()
        && Math.abs(Math.log(value)) > margin((1 - CONFIDENCE) / comparisons) + 1e-12;
  }

  public double low() {
    return value / Math.exp(margin(1 - CONFIDENCE));
  }

  public double high() {
    return value * Math.exp(margin(1 - CONFIDENCE));
  }

  public String times() {
    return show(value, RoundingMode.HALF_EVEN);
  }

  public String range() {
    return isIndicative()
        ? ""
        : show(low(), RoundingMode.FLOOR) + " to " + show(high(), RoundingMode.CEILING);
  }

  String interval() {
    return isIndicative() ? "indicative" : "95% interval " + range();
  }

  private double margin(double risk) {
    return TDistribution.of(freedom).inverseSurvivalProbability(risk / 2) * standardError;
  }

  /** Near 1, with enough digits to show on which side of it the number lies. */
  private String show(double number, RoundingMode rounding) {
    if (number >= 1000 || number < 0.1) {
      return NumberText.rounded(number, 2);
    }
    boolean isNearOne = Math.abs(number - 1) < 0.01 && Math.abs(value - 1) < 0.1;
    int decimals = isNearOne ? 3 : number < 10 ? 2 : number < 100 ? 1 : 0;
    BigDecimal exact = new BigDecimal(number, MathContext.DECIMAL32);
    return exact.setScale(decimals, rounding).toPlainString();
  }

  private static double mean(List<Double> values) {
    return values.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
  }

  private static double squares(List<Double> values) {
    double mean = mean(values);
    return values.stream().mapToDouble(value -> (value - mean) * (value - mean)).sum();
  }
}
