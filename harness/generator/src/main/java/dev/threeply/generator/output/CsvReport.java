package dev.threeply.generator.output;

import dev.threeply.formats.input.Durations;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.generator.accounting.LocalServerUsage;
import dev.threeply.generator.accounting.RunResult;
import dev.threeply.generator.accounting.WindowSummary;
import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.plan.Target;
import dev.threeply.machine.Hardware;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** A result in the format that {@code plot} and {@code diff} read. */
public final class CsvReport {
  private CsvReport() {}

  /** The total, then each route if there are several, then each second. */
  public static List<Row> rows(RunResult result, Row common) {
    WindowSummary summary = result.summary();
    Row row = described(summary.plan(), common).with(Column.RUN_ID, runId(result));
    row =
        row.with(Column.STARTED_AT, result.startedAt().truncatedTo(ChronoUnit.SECONDS).toString());
    List<Row> rows = new ArrayList<>(List.of(total(result, row)));
    if (summary.routes().size() > 1) {
      rows.addAll(ResultRows.byRoute(summary, row));
    }
    rows.addAll(ResultRows.bySecond(summary, row));
    return rows;
  }

  private static Row total(RunResult result, Row row) {
    Optional<LocalServerUsage> server = result.server();
    return ResultRows.flagged(ResultRows.total(List.of(result.summary()), row), result.warnings())
        .with(Column.STEAL_PERCENT, result.stealPercent().orElse(Double.NaN))
        .with(Column.CPU_US_PER_REQUEST, result.serverCpuMicros().orElse(Double.NaN))
        .with(
            Column.SERVER_CPU_PERCENT, server.map(LocalServerUsage::cpuPercent).orElse(Double.NaN))
        .with(Column.RSS_MIB, server.map(LocalServerUsage::rssMib).orElse(Double.NaN))
        .with(Column.THREADS, server.map(use -> (double) use.threads()).orElse(Double.NaN));
  }

  private static String runId(RunResult result) {
    return "load-" + Long.toString(result.startedAt().toEpochMilli(), Character.MAX_RADIX);
  }

  private static Row described(Plan plan, Row common) {
    Plan.Clients clients = plan.clients();
    Row row =
        common
            .with(Column.SCENARIO, "load")
            .with(Column.TRIAL, 1)
            .with(Column.CONNECTIONS, clients.connections() + clients.idle())
            .with(Column.IDLE_CONNECTIONS, clients.idle() > 0 ? clients.idle() : Double.NaN)
            .with(Column.WORKLOAD, workload(plan))
            .with(Column.PROTOCOL, protocol(plan))
            .with(Column.MACHINE, Hardware.description());
    return switch (plan.pace()) {
      case Pace.Open open -> row.with(Column.RATE, open.perSecond());
      case Pace.Closed(Duration think) ->
          row.with(Column.THINK_MS, think.isZero() ? Double.NaN : think.toNanos() / 1e6);
    };
  }

  /** Rows with different workloads are never averaged, so this names all that changes the work. */
  private static String workload(Plan plan) {
    StringJoiner parts = new StringJoiner(", ");
    plan.targets().forEach(target -> parts.add(request(target)));
    plan.clients().readRate().ifPresent(rate -> parts.add("read at " + rate + " bytes/s"));
    if (plan.pace() instanceof Pace.Poisson) {
      parts.add("Poisson arrivals");
    } else if (plan.pace() instanceof Pace.Closed(Duration think) && think.isPositive()) {
      parts.add("think " + Durations.format(think));
    }
    return parts.toString();
  }

  private static String request(Target target) {
    int body = target.message().body().remaining();
    return (target.weight() > 1 ? target.weight() + " x " : "")
        + (target.message().method() + " " + target.name())
        + (body > 0 ? " with " + body + " bytes" : "");
  }

  private static String protocol(Plan plan) {
    String use = plan.has(Plan.Option.NEW_CONNECTIONS) ? "close" : "keep-alive";
    return plan.origin().scheme() + "/1.1 " + use;
  }
}
