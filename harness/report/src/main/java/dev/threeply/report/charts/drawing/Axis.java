package dev.threeply.report.charts.drawing;

import dev.threeply.report.model.Spread;
import java.util.Collection;
import java.util.List;

/** An axis covers its data, and also the given values, which lets several charts share one. */
public record Axis(String label, Kind kind, List<Double> covers) {
  public enum Kind {
    LINEAR,
    LOG,
    /** Counts nines: 1 is the 90th percentile, 2 the 99th. */
    PERCENTILE
  }

  public Axis(String label, Kind kind) {
    this(label, kind, List.of());
  }

  /** Logarithmic where the values span so much that a linear axis would flatten the small ones. */
  public static Axis fitting(String label, Collection<Double> values) {
    Spread range = Spread.of(values);
    if (!range.exists()) {
      return new Axis(label, Kind.LINEAR);
    }
    boolean wide = range.low() > 0 && range.high() / range.low() > 45;
    return new Axis(label, wide ? Kind.LOG : Kind.LINEAR, List.of(range.low(), range.high()));
  }

  /** The place of a percentile on an axis of {@link Kind#PERCENTILE}. */
  public static double nines(double percentile) {
    return -Math.log10(1 - percentile / 100);
  }

  String title() {
    return kind == Kind.LOG ? label + " (log scale)" : label;
  }
}
