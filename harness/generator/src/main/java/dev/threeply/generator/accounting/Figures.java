package dev.threeply.generator.accounting;

import java.time.Duration;

/**
 * What was measured in a stretch of time.
 *
 * @param delivered good responses that ended in it, whenever their requests started
 * @param outcomes of the requests that started in it, whenever they ended
 * @param latency of all those requests: one that failed counts for as long as it waited
 * @param firstByte of those that had a first byte; not kept for single seconds
 */
public record Figures(
    Duration length, long delivered, Outcomes outcomes, Latencies latency, Latencies firstByte) {
  public double seconds() {
    return length.toNanos() / 1e9;
  }

  public double requestsPerSecond() {
    return perSecond(delivered);
  }

  public double perSecond(long count) {
    return length.isZero() ? 0 : count / seconds();
  }

  public long started() {
    return outcomes.started();
  }

  public long ok() {
    return outcomes.ok();
  }

  public long errors() {
    return outcomes.errors();
  }

  public long timeouts() {
    return outcomes.timeouts();
  }

  public long unfinished() {
    return outcomes.unfinished();
  }

  /** Errors and timeouts. */
  public long failed() {
    return errors() + timeouts();
  }
}
