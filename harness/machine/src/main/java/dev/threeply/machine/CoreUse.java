package dev.threeply.machine;

import java.time.Duration;

/**
 * How some cores spent a stretch of time, added up over those cores.
 *
 * @param busy running any process, or the kernel
 * @param interrupts the part of {@code busy} that is in no process's CPU time
 * @param steal ready to run while the hypervisor ran something else
 */
public record CoreUse(Duration busy, Duration interrupts, Duration steal, Duration total) {
  static final CoreUse NONE =
      new CoreUse(Duration.ZERO, Duration.ZERO, Duration.ZERO, Duration.ZERO);

  public double busyPercent() {
    return percent(busy);
  }

  public double stealPercent() {
    return percent(steal);
  }

  private double percent(Duration part) {
    return total.isZero() ? 0 : 100.0 * part.toMillis() / total.toMillis();
  }

  CoreUse plus(CoreUse other) {
    return new CoreUse(
        busy.plus(other.busy),
        interrupts.plus(other.interrupts),
        steal.plus(other.steal),
        total.plus(other.total));
  }

  CoreUse minus(CoreUse other) {
    return new CoreUse(
        busy.minus(other.busy),
        interrupts.minus(other.interrupts),
        steal.minus(other.steal),
        total.minus(other.total));
  }
}
