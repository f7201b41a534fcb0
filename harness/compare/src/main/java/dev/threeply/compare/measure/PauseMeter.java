package dev.threeply.compare.measure;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Notices when this process, the load generator, does not run: it was suspended, its collector
 * stopped it, or it got no core. A thread asks for the time often, and adds up the long gaps.
 */
public final class PauseMeter implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofMillis(20);
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(70);
  private static final Duration SHORTEST_SUSPENSION = Duration.ofSeconds(1);

  private final Thread watcher = Thread.ofPlatform().name("pauses").daemon().unstarted(this::watch);
  private long lastSeen = System.nanoTime();
  private Duration paused = Duration.ZERO;
  private int suspensions;

  static PauseMeter start() {
    var meter = new PauseMeter();
    meter.watcher.start();
    return meter;
  }

  /** All pauses so far, added up. */
  synchronized Duration paused() {
    noteGap();
    return paused;
  }

  /** How many pauses so far were long enough to make requests time out. */
  public synchronized int suspensions() {
    noteGap();
    return suspensions;
  }

  private void watch() {
    while (!Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(INTERVAL.toNanos());
      noteGap();
    }
  }

  private synchronized void noteGap() {
    long now = System.nanoTime();
    Duration gap = Duration.ofNanos(now - lastSeen);
    lastSeen = now;
    if (gap.compareTo(SHORTEST_PAUSE) >= 0) {
      paused = paused.plus(gap);
    }
    if (gap.compareTo(SHORTEST_SUSPENSION) >= 0) {
      suspensions++;
    }
  }

  @Override
  public void close() {
    watcher.interrupt();
  }
}
