package dev.threeply.loop;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Timers with no thread: the loop asks how long it may sleep, and runs those that are due.
 *
 * <p>Timers of one delay come due in the order in which they were set. So each delay has a linked
 * list, and only the first of each list has to be kept sorted.
 */
final class Timers {
  static final int MOST_IN_A_ROUND = 64;

  /** This is long enough to mean never, and adding it to the clock can't overflow. */
  private static final long LONGEST_NANOS = Long.MAX_VALUE / 4;

  /** Timers that are due at the same time run in the order in which they were set. */
  final class Timer implements Comparable<Timer> {
    private final long number = count++;
    private final long delay;
    private final long due;
    private final Runnable callback;
    private @Nullable Timer earlier;
    private @Nullable Timer later;
    private boolean pending = true;

    private Timer(long delay, Runnable callback) {
      this.delay = delay;
      this.due = nanoClock.getAsLong() + delay;
      this.callback = callback;
    }

    /** Says whether the timer was still to run. */
    boolean cancel() {
      boolean wasPending = pending;
      if (wasPending) {
        pending = false;
        unlink(this);
      }
      return wasPending;
    }

    @Override
    public int compareTo(Timer other) {
      return due != other.due ? Long.signum(due - other.due) : Long.compare(number, other.number);
    }
  }

  private final TreeSet<Timer> earliestByDelay = new TreeSet<>();
  private final Map<Long, Timer> lastByDelay = new HashMap<>();
  private final LongSupplier nanoClock;
  private long count;

  Timers(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
  }

  Timer add(Duration delay, Runnable callback) {
    var timer = new Timer(Math.clamp(NANOSECONDS.convert(delay), 0, LONGEST_NANOS), callback);
    timer.earlier = lastByDelay.put(timer.delay, timer);
    if (timer.earlier == null) {
      earliestByDelay.add(timer);
    } else {
      timer.earlier.later = timer;
    }
    return timer;
  }

  private void unlink(Timer timer) {
    if (timer.later != null) {
      timer.later.earlier = timer.earlier;
    } else {
      lastByDelay.compute(timer.delay, (_, _) -> timer.earlier);
    }
    if (timer.earlier != null) {
      timer.earlier.later = timer.later;
    } else {
      earliestByDelay.remove(timer);
      if (timer.later != null) {
        earliestByDelay.add(timer.later);
      }
    }
    // Otherwise one dead timer in the old generation would keep all its successors alive.
    timer.earlier = null;
    timer.later = null;
  }

  /** Rounded up, since a selector counts in milliseconds and no timer may run early. */
  long millisToNext() {
    long nanos =
        earliestByDelay.isEmpty()
            ? LONGEST_NANOS
            : earliestByDelay.first().due - nanoClock.getAsLong();
    return Math.ceilDiv(Math.max(0, nanos), 1_000_000);
  }

  /**
   * Runs a limited number, so that thousands that are due together can't keep the sockets waiting.
   * A timer that is set meanwhile waits for the next round, even if it is due at once.
   */
  void runDue(Consumer<Runnable> run) {
    long now = nanoClock.getAsLong();
    long countAtStart = count;
    int left = MOST_IN_A_ROUND;
    while (left-- > 0
        && !earliestByDelay.isEmpty()
        && now - earliestByDelay.first().due >= 0
        && earliestByDelay.first().number < countAtStart) {
      Timer timer = earliestByDelay.first();
      timer.cancel();
      run.accept(timer.callback);
    }
  }
}
