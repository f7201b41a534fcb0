package dev.threeply.loop;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Timers with no thread: the loop asks how long it may sleep, and runs those that are due. */
final class Timers {
  /** Far enough to mean never, near enough that adding it to the clock can't overflow. */
  private static final long LONGEST_NANOS = Long.MAX_VALUE / 4;

  /** Timers that are due at the same time run in the order in which they were set. */
  final class Timer implements Comparable<Timer> {
    private final long due;
    private final long number = made++;
    private final Runnable callback;

    private Timer(long due, Runnable callback) {
      this.due = due;
      this.callback = callback;
    }

    /** Says whether the timer was still to run. */
    boolean cancel() {
      return pending.remove(this);
    }

    @Override
    public int compareTo(Timer other) {
      return due != other.due ? Long.signum(due - other.due) : Long.compare(number, other.number);
    }
  }

  private final TreeSet<Timer> pending = new TreeSet<>();
  private final LongSupplier nanoClock;
  private long made;

  Timers(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
  }

  Timer add(Duration delay, Runnable callback) {
    long nanos = Math.clamp(NANOSECONDS.convert(delay), 0, LONGEST_NANOS);
    var timer = new Timer(nanoClock.getAsLong() + nanos, callback);
    pending.add(timer);
    return timer;
  }

  /** Rounded up, since a selector counts in milliseconds and no timer may run early. */
  long millisToNext() {
    long nanos = pending.isEmpty() ? LONGEST_NANOS : pending.first().due - nanoClock.getAsLong();
    return Math.ceilDiv(Math.max(0, nanos), 1_000_000);
  }

  /** A timer that is set meanwhile waits for the next round, even if it is due at once. */
  void runDue(Consumer<Runnable> run) {
    long now = nanoClock.getAsLong();
    long madeBefore = made;
    while (!pending.isEmpty()
        && now - pending.first().due >= 0
        && pending.first().number < madeBefore) {
      run.accept(pending.removeFirst().callback);
    }
  }
}
