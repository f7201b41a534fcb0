package dev.threeply.generator.accounting;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.generator.SingleWindowRun;
import dev.threeply.generator.output.ResultRows;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A {@link SingleWindowRun}'s window, with what happened around it. */
public record RunResult(
    WindowSummary summary,
    Instant startedAt,
    Optional<Double> stealPercent,
    Optional<LocalServerUsage> server) {

  public Figures total() {
    return summary.total();
  }

  public List<Warning> warnings() {
    Stream<Warning> noise = stealPercent.flatMap(Warning::steal).stream();
    return Stream.concat(summary.warnings().stream(), noise).toList();
  }

  public List<String> flags() {
    return Warning.flags(warnings());
  }

  /** Microseconds of the server's CPU for each good response. */
  public Optional<Double> serverCpuMicros() {
    return server
        .filter(_ -> total().delivered() > 0)
        .map(use -> use.cpu().toNanos() / 1e3 / total().delivered());
  }

  /** The total's row of the results format, added to the given one. */
  public Row row(Row row) {
    return ResultRows.flagged(ResultRows.measured(summary, row), warnings())
        .with(Column.STEAL_PERCENT, stealPercent.orElse(Double.NaN))
        .with(Column.CPU_US_PER_REQUEST, serverCpuMicros().orElse(Double.NaN))
        .with(
            Column.SERVER_CPU_PERCENT, server.map(LocalServerUsage::cpuPercent).orElse(Double.NaN))
        .with(Column.RSS_MIB, server.map(LocalServerUsage::rssMib).orElse(Double.NaN))
        .with(Column.THREADS, server.map(use -> (double) use.threads()).orElse(Double.NaN));
  }
}
