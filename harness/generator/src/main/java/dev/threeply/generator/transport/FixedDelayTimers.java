package dev.threeply.generator.transport;

import java.time.Duration;

/**
 * Timers that all have one delay. They fall due in the order in which they were set, so a linked
 * list keeps them sorted: setting and cancelling take a few writes, and allocate nothing.
 */
public final class FixedDelayTimers {
  private final long delay;

  /** The sentinel of the circular list. It is never due. */
  private final Timer sentinel = new Timer(() -> {});

  public FixedDelayTimers(Duration delay) {
    this.delay = delay.toNanos();
  }

  public Timer timer(Runnable action) {
    return new Timer(action);
  }

  public long nextDue() {
    return sentinel.next.due;
  }

  public void runDue(long now) {
    while (nextDue() <= now) {
      Timer first = sentinel.next;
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
      previous = sentinel.previous;
      next = sentinel;
      previous.next = this;
      sentinel.previous = this;
    }

    public void cancel() {
      previous.next = next;
      next.previous = previous;
      previous = this;
      next = this;
    }
  }
}
