package dev.threeply.generator.ab;

import static dev.threeply.generator.ab.ConnectionTimes.millis;
import static dev.threeply.generator.output.ReportLines.decimal;

import dev.threeply.generator.output.ReportLines;
import java.io.PrintStream;
import java.util.List;

/** The tables at the end of the report, and the file of {@code -e}. */
final class TimesTables {
  private static final List<Integer> PERCENTAGES = List.of(50, 66, 75, 80, 90, 95, 98, 99);

  private record Phase(String label, String name, ConnectionTimes times) {}

  private final AbTotals totals;
  private final List<Phase> phases;

  TimesTables(AbTotals totals) {
    this.totals = totals;
    this.phases =
        List.of(
            new Phase("Connect:", "initial connection", totals.connect),
            new Phase("Processing:", "processing", totals.processing),
            new Phase("Waiting:", "waiting", totals.waiting),
            new Phase("Total:", "total", totals.total));
  }

  void withConfidence(ReportLines text) {
    text.line("              min  mean[+/-sd] median   max");
    for (Phase phase : phases) {
      ConnectionTimes times = phase.times;
      text.line(
          "%-11s %5s %4s %5s %6s %7s"
              .formatted(
                  phase.label,
                  millis(times.min()),
                  millis(times.mean()),
                  decimal(times.deviation() / 1e3, 1),
                  millis(times.median()),
                  millis(times.max())));
    }
    phases.forEach(phase -> warnIfSkewed(phase, text));
  }

  /** Scripts look for these sentences, so they are ApacheBench's to the letter. */
  private static void warnIfSkewed(Phase phase, ReportLines text) {
    long apart = Math.abs(millis(phase.times.mean()) - millis(phase.times.median()));
    double deviation = phase.times.deviation() / 1e3;
    String subject = "The median and mean for the " + phase.name + " time are ";
    if (apart > 2 * deviation) {
      text.line("ERROR: " + subject + "more than twice the standard");
      text.line("       deviation apart. These results are NOT reliable.");
    } else if (apart > deviation) {
      text.line("WARNING: " + subject + "not within a normal deviation");
      text.line("        These results are probably not that reliable.");
    }
  }

  void plain(ReportLines text) {
    text.line("              min   avg   max");
    for (Phase phase : phases) {
      ConnectionTimes times = phase.times;
      text.line(
          "%-11s %5s %5s%5s"
              .formatted(
                  phase.label, millis(times.min()), millis(times.mean()), millis(times.max())));
    }
  }

  void percentages(ReportLines text) {
    text.line("Percentage of the requests served within a certain time (ms)");
    for (int percentage : PERCENTAGES) {
      long time = totals.total.ranked(totals.complete * percentage / 100);
      text.line("  %s%%  %5s".formatted(percentage, millis(time)));
    }
    text.line(" 100%%  %5s (longest request)".formatted(millis(totals.total.max())));
  }

  void writeCsv(PrintStream out) {
    out.println("Percentage served,Time in ms");
    for (int percentage = 0; percentage <= 100 && totals.complete > 0; percentage++) {
      long time = totals.total.ranked(Math.round(totals.complete * percentage / 100.0));
      out.println(percentage + "," + decimal(time / 1e3, 3));
    }
  }
}
