package dev.threeply.workshop.lab;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalDouble;

/**
 * Good responses a second, over about the last second. Times are in nanoseconds.
 *
 * <p>Requests that all wait equally long end in waves. At 700 ms a second holds one wave or two, so
 * a plain count would swing between two wrong figures. Each response is therefore counted as if it
 * arrived evenly over the length of one wait. That removes the waves and leaves the total as it is.
 */
final class ResponseRate {
  private static final long SECOND = Duration.ofSeconds(1).toNanos();
  private static final long SHORTEST_WINDOW = SECOND / 2;

  /** One window and the longest wait that the lab allows fit into this. */
  private static final long KEPT = 2 * SECOND;

  private final Deque<Long> responses = new ArrayDeque<>();
  private final long began;

  ResponseRate(long began) {
    this.began = began;
  }

  void add(long time) {
    responses.add(time);
    while (responses.element() < time - KEPT) {
      responses.remove();
    }
  }

  /** Empty while the load is too new to be measured. */
  OptionalDouble perSecond(long now, Duration wait) {
    long spread = Math.max(1, wait.toNanos());
    // The first response comes after one wait, and has been counted in full after another.
    long window = Math.min(SECOND, now - began - 2 * spread);
    if (window < SHORTEST_WINDOW) {
      return OptionalDouble.empty();
    }
    double count = 0;
    for (long time : responses) {
      long overlap = Math.min(time + spread, now) - Math.max(time, now - window);
      count += Math.max(0, overlap) / (double) spread;
    }
    return OptionalDouble.of(count * SECOND / window);
  }
}
