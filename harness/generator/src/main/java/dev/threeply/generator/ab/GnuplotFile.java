package dev.threeply.generator.ab;

import dev.threeply.generator.accounting.RequestRecord;
import java.io.PrintStream;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The file of {@code -g}: a row for each request, the quickest first. */
final class GnuplotFile {
  private static final DateTimeFormatter CTIME =
      DateTimeFormatter.ofPattern("EEE MMM dd HH:mm:ss uuuu", Locale.US)
          .withZone(ZoneId.systemDefault());

  /** The times are in milliseconds. */
  private record Sample(long second, int connect, int total, int waiting) {}

  private final List<Sample> samples = new ArrayList<>();

  void add(RequestRecord exchange) {
    long startMillis = System.currentTimeMillis() - exchange.totalNanos() / 1_000_000;
    samples.add(
        new Sample(
            startMillis / 1_000,
            millis(exchange.connectNanos()),
            millis(exchange.totalNanos()),
            millis(exchange.waitingNanos())));
  }

  void write(PrintStream out) {
    samples.sort(Comparator.comparingInt(Sample::total));
    out.println("starttime\tseconds\tctime\tdtime\tttime\twait");
    for (Sample sample : samples) {
      out.printf(
          "%s\t%s\t%s\t%s\t%s\t%s%n",
          CTIME.format(Instant.ofEpochSecond(sample.second)),
          sample.second,
          sample.connect,
          sample.total - sample.connect,
          sample.total,
          sample.waiting);
    }
  }

  private static int millis(long nanos) {
    return (int) ConnectionTimes.millis(nanos / 1_000);
  }
}
