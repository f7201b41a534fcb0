package dev.threeply.report.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.report.Report;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TargetsTest {
  private final List<Row> rows = new ArrayList<>();

  private void add(
      String scenario, String engine, int connections, Column column, double... trials) {
    for (int i = 0; i < trials.length; i++) {
      rows.add(
          Row.EMPTY
              .with(Column.SCENARIO, scenario)
              .with(Column.ENGINE, engine)
              .with(Column.CONNECTIONS, connections)
              .with(Column.TRIAL, i + 1)
              .with(column, trials[i]));
    }
  }

  private String line(String peer) {
    return Report.of(rows)
        .targets()
        .orElseThrow()
        .lines()
        .filter(line -> line.contains(peer))
        .findFirst()
        .orElseThrow()
        .replaceAll(" +", " ");
  }

  @Test
  void aTargetIsReachedOrMissedOnlyWhereTheWholeIntervalSaysSo() {
    add("peers-hello", "event-loop", 100, Column.REQUESTS_PER_SECOND, 900, 901, 902);
    add("peers-hello", "netty", 100, Column.REQUESTS_PER_SECOND, 1000, 1000, 1000);
    add("peers-hello", "nginx", 100, Column.REQUESTS_PER_SECOND, 900, 1000, 1100);
    add("peers-hello", "node", 100, Column.REQUESTS_PER_SECOND, 100, 100, 100);

    assertThat(line("netty")).endsWith(">= 1 no");
    assertThat(line("nginx")).endsWith(">= 0.85 yes, within noise");
    assertThat(line("node")).endsWith(">= 3.5 yes");
  }

  @Test
  void whereTheGeneratorWasTheLimitCpuTimeDecides() {
    add("peers-hello", "event-loop", 100, Column.CPU_US_PER_REQUEST, 4);
    add("peers-hello", "netty", 100, Column.CPU_US_PER_REQUEST, 5);
    rows.replaceAll(
        row -> row.with(Column.REQUESTS_PER_SECOND, 1000).flagged(Flag.GENERATOR_BOUND));

    assertThat(line("netty")).contains("req/CPU s 250,000 200,000 1.25");
  }

  @Test
  void heapForEachIdleConnectionLeavesTheBaseOut() {
    add("peers-idle", "event-loop", 1000, Column.HEAP_LIVE_MIB, 50);
    add("peers-idle", "event-loop", 2024, Column.HEAP_LIVE_MIB, 51);
    add("peers-idle", "netty", 1000, Column.HEAP_LIVE_MIB, 3);
    add("peers-idle", "netty", 2024, Column.HEAP_LIVE_MIB, 5);

    assertThat(line("netty")).contains("heap B/conn 1,024 2,048 0.50");
  }

  @Test
  void theSchedulesLagIsJudgedInMicroseconds() {
    add("peers-schedule", "load", 100, Column.P50_MS, 0.25);

    assertThat(line("median lag")).endsWith("250 < 200 no");
  }

  @Test
  void otherScenariosHaveNoTargets() {
    add("hello", "event-loop", 100, Column.REQUESTS_PER_SECOND, 1);

    assertThat(Report.of(rows).targets()).isEmpty();
  }
}
