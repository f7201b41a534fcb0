package dev.threeply.generator;

import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.transport.Clock;
import java.util.SplittableRandom;

/**
 * The times at which requests are meant to start. They are absolute, so lateness never adds up, and
 * the requests that wait for a connection need no queue: they are the times already past.
 */
final class ArrivalSchedule {
  private final boolean isEven;
  private final double interval;
  private final double firstGap;
  private final SplittableRandom random = new SplittableRandom();
  private long next = Clock.NEVER;

  /** The part of a nanosecond that {@link #next} leaves out. */
  private double fraction;

  ArrivalSchedule(Pace.Open pace, ThreadShare share) {
    isEven = pace instanceof Pace.Even;
    interval = 1e9 * share.count() / pace.perSecond();
    firstGap = isEven ? interval * share.index() / share.count() : gap();
  }

  /** This is not part of the constructor, so that loading classes can't make a request late. */
  void begin(long now) {
    // One nanosecond in, so that rounding can't pull a request back over a window's end.
    next = now + 1;
    advance(firstGap);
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
    return isEven ? interval : interval * random.nextExponential();
  }

  private void advance(double nanos) {
    double exact = fraction + nanos;
    next += (long) exact;
    fraction = exact - Math.floor(exact);
  }
}
