package dev.threeply.generator.output;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.generator.accounting.Figures;
import dev.threeply.generator.accounting.Warning;
import dev.threeply.generator.accounting.WindowSummary;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Puts what a window measured into rows of the results format. */
public final class ResultRows {
  private static final double MIB = 1024 * 1024;

  private ResultRows() {}

  /** A total: the figures, the generator's CPU and the flags, added to the given row. */
  public static Row measured(WindowSummary summary, Row row) {
    Figures total = summary.total();
    Row measured =
        measured(total, row)
            .with(Column.MIB_PER_SECOND, total.perSecond(summary.responses().bytesRead()) / MIB)
            .with(Column.GENERATOR_CPU_PERCENT, summary.generator().cpuPercent());
    return flagged(measured, summary.warnings());
  }

  /** The figures of a total, a route or a second, added to the given row. */
  public static Row measured(Figures figures, Row row) {
    Row measured =
        row.with(Column.SECONDS, figures.seconds())
            .with(Column.REQUESTS_PER_SECOND, figures.requestsPerSecond())
            .with(Column.OK, (double) figures.ok())
            .with(Column.ERRORS, (double) figures.errors())
            .with(Column.TIMEOUTS, (double) figures.timeouts())
            .with(Column.UNFINISHED, (double) figures.unfinished())
            .withLatency(figures.latency().histogram(), TimeUnit.MICROSECONDS);
    return figures.firstByte().isEmpty()
        ? measured
        : measured.with(Column.FIRST_BYTE_P50_MS, figures.firstByte().percentileMs(50));
  }

  static List<Row> byRoute(WindowSummary summary, Row row) {
    return summary.routes().entrySet().stream()
        .map(route -> measured(route.getValue(), row.with(Column.ROUTE, route.getKey())))
        .toList();
  }

  /** The first second is number 0. */
  static List<Row> bySecond(WindowSummary summary, Row row) {
    return IntStream.range(0, summary.seconds().size())
        .mapToObj(i -> measured(summary.seconds().get(i), row.with(Column.SECOND, i)))
        .toList();
  }

  static Row flagged(Row row, List<Warning> warnings) {
    Row flagged = row;
    for (Warning warning : warnings) {
      flagged = flagged.flagged(warning.flag());
    }
    return flagged;
  }
}
