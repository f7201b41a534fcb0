package dev.threeply.generator.accounting;

import dev.threeply.generator.transport.Clock;
import java.time.Duration;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;

/** Counts and times requests as they end, such as those of one route or one second. */
public final class Tally {
  final OutcomeCounter counter = new OutcomeCounter();
  long delivered;
  private Histogram latency;
  private final Histogram firstByte;

  private Tally(Histogram latency, Histogram firstByte) {
    this.latency = latency;
    this.firstByte = firstByte;
  }

  /** Keeps times to three significant digits. */
  static Tally fine() {
    return new Tally(new Histogram(3), new Histogram(3));
  }

  /** Keeps times to two significant digits, in a tenth of the memory. */
  public static Tally coarse() {
    return new Tally(new Histogram(2), new Histogram(0));
  }

  /** Keeps times to two significant digits, in histograms that are slower and smaller still. */
  static Tally packed() {
    return new Tally(new PackedHistogram(2), new PackedHistogram(2));
  }

  /** Rounds to the histograms' microseconds. */
  static void record(Histogram histogram, long nanos) {
    histogram.recordValue((nanos + 500) / 1_000);
  }

  /** Counts a request as started, ended and, if it was good, delivered. This is for observers. */
  public void count(RequestRecord exchange) {
    counter.started();
    ended(exchange);
    delivered += exchange.failure == null ? 1 : 0;
  }

  void ended(RequestRecord exchange) {
    record(latency, exchange.totalNanos());
    counter.ended(exchange);
  }

  void firstByte(RequestRecord exchange) {
    if (exchange.firstByte != Clock.NEVER) {
      record(firstByte, exchange.firstByte - exchange.intended);
    }
  }

  /** Moves the times to a smaller but slower histogram. Few requests should still be to come. */
  void pack() {
    Histogram packed = new PackedHistogram(latency.getNumberOfSignificantValueDigits());
    packed.add(latency);
    latency = packed;
  }

  public void add(Tally other) {
    counter.add(other.counter.outcomes());
    delivered += other.delivered;
    latency.add(other.latency);
    firstByte.add(other.firstByte);
  }

  public Figures figures(Duration length) {

    return new Figures(
        length, delivered, counter.outcomes(), new Latencies(latency), new Latencies(firstByte));
  }
}
