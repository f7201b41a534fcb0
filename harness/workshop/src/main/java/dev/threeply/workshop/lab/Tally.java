package dev.threeply.workshop.lab;

import dev.threeply.generator.accounting.Exchange;
import dev.threeply.generator.accounting.Failure;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The requests that ended in a stretch of time. One that failed counts for as long as it waited.
 */
final class Tally {
  final Histogram micros = new Histogram(2);
  long ok;
  long errors;
  long timeouts;
  double seconds;

  void add(Exchange exchange) {
    micros.recordValue(exchange.totalNanos() / 1000);
    if (exchange.failure().isEmpty()) {
      ok++;
    } else if (exchange.failure().get().kind() == Failure.Kind.TIMEOUT) {
      timeouts++;
    } else {
      errors++;
    }
  }

  Tally plus(Tally other) {
    var sum = new Tally();
    sum.micros.add(micros);
    sum.micros.add(other.micros);
    sum.ok = ok + other.ok;
    sum.errors = errors + other.errors;
    sum.timeouts = timeouts + other.timeouts;
    sum.seconds = seconds + other.seconds;
    return sum;
  }

  double rate() {
    return seconds > 0 ? ok / seconds : 0;
  }

  /** Null if no request ended. */
  @Nullable Double p99Millis() {
    return micros.getTotalCount() == 0 ? null : micros.getValueAtPercentile(99) / 1e3;
  }
}
