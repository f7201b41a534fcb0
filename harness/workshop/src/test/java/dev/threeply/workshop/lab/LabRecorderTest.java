package dev.threeply.workshop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.ResultsReader;
import dev.threeply.formats.results.Row;
import dev.threeply.generator.accounting.Figures;
import dev.threeply.generator.accounting.Tally;
import dev.threeply.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabRecorderTest {
  private static final Figures HALF_SECOND = Tally.coarse().figures(Duration.ofMillis(500));
  private static final Reading LIVE = new Reading.Live(HALF_SECOND, HALF_SECOND, 0, 50, 20);

  @TempDir Path folder;
  private final LabRecorder recorder = new LabRecorder(pool(10));
  private double now;
  private boolean crowded;

  private static Controls pool(int threads) {
    return new Controls(Workload.TIMER, 50, 100, 100, threads, Fault.NONE);
  }

  private void run(int seconds, Reading reading) {
    for (int i = 0; i < 2 * seconds; i++) {
      now += 0.5;
      recorder.add(now, Map.of("event-loop", reading), crowded);
    }
  }

  private List<Row> saved() throws IOException {
    return ResultsReader.read(recorder.save(folder));
  }

  @Test
  void everyChangeIsNotedAndEachSettingHasATotalOfItsOwn() throws IOException {
    run(2, LIVE);
    for (int threads : List.of(20, 10, 20)) {
      recorder.begin(pool(threads));
      run(2, LIVE);
    }

    assertThat(saved())
        .filteredOn(Row::isTotal)
        .extracting(row -> row.text(Column.VARIANT))
        .containsExactly("1. start", "2. pool of 20", "3. pool of 10", "4. pool of 20");
    assertThat(saved())
        .filteredOn(row -> row.has(Column.NOTE))
        .extracting(row -> row.text(Column.SECOND) + " " + row.text(Column.NOTE))
        .containsExactly("3 pool of 20", "5 pool of 10", "7 pool of 20");
  }

  @Test
  void theReportOfASavedRunMarksEveryChangeAndKeepsTheFirstSetting() throws IOException {
    run(2, LIVE);
    for (int waitMs = 110; waitMs <= 250; waitMs += 20) {
      recorder.begin(new Controls(Workload.TIMER, 50, 100, waitMs, 10, Fault.NONE));
      run(2, LIVE);
    }

    // These readings have no latency, so they get one that never comes down again.
    Report report =
        Report.of(
            saved().stream()
                .map(row -> row.with(Column.P99_MS, 100 * row.number(Column.SECOND).orElse(1)))
                .toList());

    assertThat(report.charts().get("lab-over-time-p99-latency-over-time").draw().svg())
        .contains("A:\u00a0wait\u00a0110", "H:\u00a0wait\u00a0250");
    assertThat(report.charts().get("lab-p99-latency").draw().svg())
        .contains("1. start", "9. wait 250 ms");
    assertThat(report.text().replaceAll("\\s+", " "))
        .contains("At its worst, p99 latency was 1,800 ms")
        .doesNotContain("still high");
  }

  @Test
  void whatWasMeasuredOnBusyCoresIsFlagged() throws IOException {
    run(2, LIVE);
    recorder.begin(pool(20));
    crowded = true;
    run(2, LIVE);

    assertThat(saved())
        .filteredOn(row -> row.has(Flag.NOISY))
        .extracting(row -> row.text(Column.VARIANT) + row.text(Column.SECOND))
        .containsExactly("2. pool of 20", "3", "4");
  }

  @Test
  void aDeadEngineHasNoFiguresForThoseSecondsAndNoTotal() throws IOException {
    run(2, LIVE);
    run(1, Reading.Missing.DEAD);
    run(2, LIVE);

    assertThat(saved())
        .filteredOn(row -> row.has(Flag.SERVER_FAILED))
        .noneMatch(row -> row.has(Column.REQUESTS_PER_SECOND))
        .extracting(row -> row.text(Column.SECOND))
        .containsExactly("", "3");
  }
}
