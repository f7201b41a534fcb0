package dev.threeply.report;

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

  public List<Side> sides() {
    return List.of(a, b);
  }
}
