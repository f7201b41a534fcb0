package dev.threeply.machine;

import java.time.Duration;

/**
 * How some cores spent a stretch of time, added up over those cores.
 *
 * @param busy running any process, or the kernel
 * @param steal ready to run while the hypervisor ran something else
 */
public record CoreUse(Duration busy, Duration steal, Duration total) {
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
    return new CoreUse(busy.plus(other.busy), steal.plus(other.steal), total.plus(other.total));
  }

  CoreUse minus(CoreUse other) {
    return new CoreUse(busy.minus(other.busy), steal.minus(other.steal), total.minus(other.total));
  }
}
