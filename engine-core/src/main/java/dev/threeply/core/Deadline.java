package dev.threeply.core;

import java.time.Duration;

/**
 * The time limit of one wait. The waiting thread only notes the limit, and the server's clock
 * thread checks it now and then. So a wait costs neither a timer nor a reading of the clock.
 */
final class Deadline {
  private static final long NOT_WAITING = 0;

  private volatile long allowedNanos = NOT_WAITING;
  private volatile boolean checkedBefore;

  /** When the clock thread first saw the current wait. */
  private long firstCheck;

  void start(Duration timeout) {
    restart();
    allowedNanos = timeout.toNanos();
  }

  void restart() {
    checkedBefore = false;
  }

  void stop() {
    allowedNanos = NOT_WAITING;
  }

  boolean isRunning() {
    return allowedNanos != NOT_WAITING;
  }

  boolean isOverdue(long now) {
    // The limit is read first, so that a new wait's limit never meets an old wait's start.
    long allowed = allowedNanos;
    if (allowed == NOT_WAITING) {
      return false;
    }
    if (!checkedBefore) {
      checkedBefore = true;
      firstCheck = now;
    }
    return now - firstCheck > allowed;
  }
}
