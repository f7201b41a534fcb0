package dev.threeply.report;

import dev.threeply.report.analysis.PairComparison;
import dev.threeply.report.model.Level;
import dev.threeply.report.model.Point;
import java.util.List;
import java.util.OptionalInt;

/**
 * A headline comparison that the trials so far do not settle.
 *
 * @param moreTrials how many more trials of each side would probably settle it, or empty if no
 *     feasible number would
 */
public record Undecided(Side a, Side b, OptionalInt moreTrials) {
  /**
   * One entry of one variant at one level, as its rows name it. The two sides may differ in any of
   * these. A rate or wait that does not apply is NaN.
   */
  public record Side(
      String entry, String variant, double connections, double rate, double waitMs) {}

  static Undecided of(PairComparison comparison) {
    return new Undecided(side(comparison.a()), side(comparison.b()), comparison.moreTrials());
  }

  private static Side side(Point point) {
    Level level = point.level();
    return new Side(
        point.engineSetup().engine(),
        point.engineSetup().variant(),
        level.connections(),
        level.rate(),
        level.waitMs());
  }

  public List<Side> sides() {
    return List.of(a, b);
  }
}
