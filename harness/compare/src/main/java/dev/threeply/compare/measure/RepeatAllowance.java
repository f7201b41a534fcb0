package dev.threeply.compare.measure;

import java.time.Duration;

/** The time that a run may spend on measuring again, so that it ends on a noisy machine too. */
public final class RepeatAllowance {
  private Duration left;

  public RepeatAllowance(Duration time) {
    left = time;
  }

  /** Tells whether so much time is left, and if so counts it as spent. */
  boolean take(Duration time) {
    boolean fits = time.compareTo(left) <= 0;
    if (fits) {
      left = left.minus(time);
    }
    return fits;
  }
}
