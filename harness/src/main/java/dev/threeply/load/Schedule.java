package dev.threeply.load;

import java.util.SplittableRandom;

/**
 * The times at which requests are meant to start. They are absolute, so lateness never adds up, and
 * the requests that wait for a connection need no queue: they are the times already past.
 */
final class Schedule {
  private final Pace.Open pace;
  private final double interval;
  private final SplittableRandom random = new SplittableRandom();
  private long next;

  /** The part of a nanosecond that {@link #next} leaves out. */
  private double fraction;

  Schedule(Pace.Open pace, Share share, long origin) {
    this.pace = pace;
    this.interval = 1e9 * share.count() / pace.perSecond();
    this.next = origin;
    // One nanosecond in, so that rounding can't pull a request back over a window's end.
    advance(1 + (pace instanceof Pace.Even ? interval * share.index() / share.count() : gap()));
  }

  long next() {
    return next;
  }

  long take() {
    long taken = next;
    advance(gap());
    return taken;
  }

  private double gap() {
    return switch (pace) {
      case Pace.Even _ -> interval;
      case Pace.Poisson _ -> interval * random.nextExponential();
    };
  }

  private void advance(double nanos) {
    double exact = fraction + nanos;
    next += (long) exact;
    fraction = exact - Math.floor(exact);
  }
}
