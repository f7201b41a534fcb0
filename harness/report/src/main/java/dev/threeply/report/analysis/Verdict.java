package dev.threeply.report.analysis;

import java.util.Locale;

/** What the trials show about two figures. */
public enum Verdict {
  /** The first is better by 5% or more, and chance does not explain the difference. */
  AHEAD,
  /** The two are shown to be within 10% of each other. */
  SAME,
  /** The trials show neither. */
  UNDECIDED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
