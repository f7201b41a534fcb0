package dev.threeply.generator.output;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** A latency histogram for the terminal, in steps of 1, 2 and 5. */
final class LatencyBars {
  private static final int WIDTH = 40;

  private LatencyBars() {}

  static void draw(Histogram micros, ReportLines text) {
    Map<Long, Long> counts = new TreeMap<>();
    for (long top = topOf(micros.getMinValue());
        top <= topOf(micros.getMaxValue());
        top = next(top)) {
      counts.put(top, 0L);
    }
    micros
        .recordedValues()
        .forEach(
            step ->
                counts.merge(
                    topOf(step.getValueIteratedTo()), step.getCountAtValueIteratedTo(), Long::sum));
    long most = Collections.max(counts.values());
    // Rounded up, so that a single slow request still shows.
    counts.forEach(
        (top, count) -> {
          String bar = "#".repeat((int) Math.ceilDiv(count * WIDTH, most));
          text.line("  up to %6s %10s  %s".formatted(label(top), count, bar).stripTrailing());
        });
  }

  private static long topOf(long micros) {
    long top = 10;
    while (top < micros) {
      top = next(top);
    }
    return top;
  }

  private static long next(long top) {
    return Long.toString(top).startsWith("2") ? top / 2 * 5 : top * 2;
  }

  private static String label(long micros) {
    if (micros >= 1_000_000) {
      return micros / 1_000_000 + " s";
    }
    return micros >= 1_000 ? micros / 1_000 + " ms" : micros + " us";
  }
}
