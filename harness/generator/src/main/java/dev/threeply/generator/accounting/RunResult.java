package dev.threeply.generator.accounting;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A measured window, with what the machine and a local server did during it. */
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
}
