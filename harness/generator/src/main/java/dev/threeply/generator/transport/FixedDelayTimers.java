package dev.threeply.generator.transport;

import dev.threeply.generator.accounting.Clock;
import java.time.Duration;

/**
 * Timers that all have one delay. They fall due in the order in which they were set, so a linked
 * list keeps them sorted: setting and cancelling take a few writes, and allocate nothing.
 */
public final class FixedDelayTimers {
  private final long delay;

  /** Stands before the first timer and after the last, and is never due. */
  private final Timer ends = new Timer(() -> {});

  public FixedDelayTimers(Duration delay) {
    this.delay = delay.toNanos();
  }

  public Timer timer(Runnable action) {
    return new Timer(action);
  }

  public long nextDue() {
    return ends.next.due;
  }

  public void runDue(long now) {
    while (nextDue() <= now) {
      Timer first = ends.next;
      first.cancel();
      first.action.run();
    }
  }

  public final class Timer {
    private final Runnable action;
    private Timer previous = this;
    private Timer next = this;
    private long due = Clock.NEVER;

    private Timer(Runnable action) {
      this.action = action;
    }

    public void set(long from) {
      cancel();
      due = from + delay;
      previous = ends.previous;
      next = ends;
      previous.next = this;
      ends.previous = this;
    }

    public void cancel() {
      previous.next = next;
      next.previous = previous;
      previous = this;
      next = this;
    }
  }
}
