package dev.threeply.generator.accounting;

import java.time.Duration;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;

/** Counts and times as they come in, for one route or one second. */
public final class Tally {
  long started;
  long delivered;

  private long ok;
  private long errors;
  private long timeouts;
  private long unfinished;
  private Histogram latency;
  private final Histogram firstByte;

  private Tally(Histogram latency, Histogram firstByte) {
    this.latency = latency;
    this.firstByte = firstByte;
  }

  /** Times to three digits. */
  static Tally fine() {
    return new Tally(new Histogram(3), new Histogram(3));
  }

  /** Times to two digits, in a tenth of the memory. */
  static Tally coarse() {
    return new Tally(new Histogram(2), new Histogram(0));
  }

  /** Rounds to the histograms' microseconds. */
  static void record(Histogram histogram, long nanos) {
    histogram.recordValue((nanos + 500) / 1_000);
  }

  public void ended(Exchange exchange) {
    record(latency, exchange.totalNanos());
    if (exchange.failure == null) {
      ok++;
      return;
    }
    switch (exchange.failure.kind()) {
      case TIMEOUT -> timeouts++;
      case UNFINISHED -> unfinished++;
      default -> errors++;
    }
  }

  void firstByte(Exchange exchange) {
    if (exchange.firstByte != Clock.NEVER) {
      record(firstByte, exchange.firstByte - exchange.intended);
    }
  }

  /** Trades speed for memory, once few requests are still to come. */
  void pack() {
    Histogram packed = new PackedHistogram(latency.getNumberOfSignificantValueDigits());
    packed.add(latency);
    latency = packed;
  }

  void add(Tally other) {
    started += other.started;
    delivered += other.delivered;
    ok += other.ok;
    errors += other.errors;
    timeouts += other.timeouts;
    unfinished += other.unfinished;
    latency.add(other.latency);
    firstByte.add(other.firstByte);
  }

  public Figures figures(Duration length) {
    Outcomes outcomes = new Outcomes(started, ok, errors, timeouts, unfinished);
    return new Figures(
        length, delivered, outcomes, new Latencies(latency), new Latencies(firstByte));
  }
}
