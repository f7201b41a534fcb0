package dev.threeply.generator.accounting;

import java.time.Duration;
import java.util.List;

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
  /** Adds up figures that cover the same time. */
  public static Figures sum(List<Figures> parts) {
    return add(parts, parts.getFirst().length());
  }

  /** Adds up figures that cover different times, so their lengths add up too. */
  public static Figures concat(List<Figures> parts) {
    return add(parts, parts.stream().map(Figures::length).reduce(Duration.ZERO, Duration::plus));
  }

  private static Figures add(List<Figures> parts, Duration length) {
    OutcomeCounter counter = new OutcomeCounter();
    parts.forEach(part -> counter.add(part.outcomes()));
    return new Figures(
        length,
        parts.stream().mapToLong(Figures::delivered).sum(),
        counter.outcomes(),
        Latencies.sum(parts.stream().map(Figures::latency).toList()),
        Latencies.sum(parts.stream().map(Figures::firstByte).toList()));
  }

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
