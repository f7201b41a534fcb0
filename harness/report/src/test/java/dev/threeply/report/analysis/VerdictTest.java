package dev.threeply.report.analysis;

import static dev.threeply.report.MadeUp.both;
import static dev.threeply.report.MadeUp.rates;
import static dev.threeply.report.MadeUp.row;
import static dev.threeply.report.MadeUp.trials;
import static dev.threeply.report.MadeUp.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.report.MadeUp;
import dev.threeply.report.Report;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictTest {
  private static final String EVERY_SHAPE = text(MadeUp.everyShape());

  @Test
  void theSameEngineTwiceShowsNoClearDifference() {
    assertThat(text(both(rates("a", 1000, 1030, 980), rates("b", 1010, 990, 1005))))
        .contains("no clear difference in throughput between b and a")
        .doesNotContain("highest");
  }

  @Test
  void aHandicapOfAFifthIsFound() {
    assertThat(text(both(rates("a", 1000, 1030, 980), rates("b", 800, 820, 790))))
        .contains("a had the highest throughput, 1,000 req/s.")
        .contains(
            "a served 1.25 times as much as b (1,000 req/s against 800 req/s; 95% interval 1.22 to 1.27)");
  }

  @Test
  void anUnsteadyEngineIsNotCalledAheadOfASlowOne() {
    List<Row> rows = new ArrayList<>();
    for (String connections : List.of("10", "100")) {
      for (String wait : List.of("1", "10")) {
        List<Row> level =
            both(
                rates("fast", 2000, 2010, 1990),
                both(rates("unsteady", 1020, 2100, 990), rates("slow", 1000, 1010, 990)));
        rows.addAll(with(with(level, Column.CONNECTIONS, connections), Column.WAIT_MS, wait));
      }
    }
    assertThat(text(rows))
        .contains("between fast and unsteady; fast was ahead of the rest")
        .contains("at 4 of 4 mixes", "No clear winner: 10 at 1 ms")
        .doesNotContain("unsteady ahead");
  }

  @Test
  void oneTrialIsIndicative() {
    assertThat(text(both(rates("a", 1000), rates("b", 500))))
        .contains("(indicative: one trial)")
        .doesNotContain("interval");
  }

  @Test
  void oneTrialNamesNoWinnerForASmallLead() {
    assertThat(text(both(rates("a", 1000), rates("b", 980)))).contains("no clear difference");
  }

  @Test
  void theSameRowsGivenTwiceAreStillOneTrial() {
    List<Row> rows = both(rates("a", 1000), rates("b", 500));
    assertThat(text(both(rows, rows))).isEqualTo(text(rows));
  }

  @Test
  void rowsOfDifferentSettingsStayApart() {
    List<Row> small = with(rates("a", 1000), Column.SETTINGS, "backlog=9 threads=200");
    List<Row> large = with(rates("a", 3000), Column.SETTINGS, "backlog=9 threads=900");
    assertThat(text(both(small, large)))
        .contains("a (threads=200) 1,000", "a (threads=900) 3,000")
        .doesNotContain("2,000");
  }

  @Test
  void rowsOfDifferentMachinesStayApart() {
    assertThat(
            text(
                both(
                    with(rates("a", 1000), Column.MACHINE, "one"),
                    with(rates("a", 3000), Column.MACHINE, "two"))))
        .containsSubsequence("test on one", "1,000", "test on two", "3,000")
        .doesNotContain("2,000");
  }

  @Test
  void anEngineDoesNotWinOnLatencyByRefusingRequests() {
    List<Row> refusing =
        with(with(trials("a", Column.P99_MS, 1, 1), Column.OK, "60"), Column.ERRORS, "40");
    assertThat(text(both(refusing, trials("b", Column.P99_MS, 90, 91))))
        .contains("a is not ranked: it had 1 ms, but 40% of its requests failed")
        .doesNotContain("a had the lowest");
  }

  @Test
  void aFlagOnOneTrialIsShownAndExplained() {
    List<Row> rows =
        both(
            rates("a", 1000),
            List.of(row("a", 2).with(Column.REQUESTS_PER_SECOND, 900).flagged(Flag.NOISY)));
    assertThat(text(rows)).contains("950", "Flagged: a (noisy)", Flag.NOISY.explanation());
  }

  @Test
  void theHeadlineRouteCarriesTheFlagsOfItsRun() {
    List<Row> total = with(trials("a", Column.P99_MS, 500), Column.FLAGS, "noisy errors");
    List<Row> fast = with(trials("a", Column.P99_MS, 2), Column.ROUTE, "fast");
    assertThat(text(with(both(total, fast), Column.HEADLINE_ROUTE, "fast")))
        .contains("on route fast of 2 ms", "Flagged: a (noisy).");
  }

  @Test
  void theFirstByteIsReportedWhereItComesLongBeforeTheLast() {
    List<Row> rows = with(rates("a", 20), Column.P50_MS, "900");
    assertThat(text(with(rows, Column.FIRST_BYTE_P50_MS, "3")))
        .contains("time to first byte of 3 ms");
    assertThat(text(with(rows, Column.FIRST_BYTE_P50_MS, "899"))).doesNotContain("first byte");
  }

  @Test
  void variantsAtDifferentLevelsAreBothReportedButNotCompared() {
    List<Row> few = with(with(rates("a", 20), Column.VARIANT, "large"), Column.CONNECTIONS, "5");
    assertThat(text(both(few, with(rates("a", 900), Column.VARIANT, "small"))))
        .containsOnlyOnce("a (large) had")
        .containsOnlyOnce("a (small) had")
        .doesNotContain("times as much");
  }

  @Test
  void aWindowMeasuredAgainReplacesTheInterruptedOne() {
    List<Row> rows = both(with(rates("a", 10), Column.FLAGS, "interrupted"), rates("a", 1000));
    assertThat(text(rows)).contains("1,000 req/s").doesNotContain("interrupted");
  }

  @Test
  void memoryForEachAddedConnectionIsTheSlope() {
    List<Row> more = with(trials("a", Column.FOOTPRINT_MIB, 52), Column.CONNECTIONS, "1124");
    assertThat(text(both(trials("a", Column.FOOTPRINT_MIB, 50), more)))
        .contains("for each added connection of 2,048 bytes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "thread-pool was skipped: needs 4,100 descriptors",
        "event-loop failed: ran out of memory",
        "Theory allows 2,000 req/s (200 threads / 100 ms): thread-pool reached 98%",
        "virtual-threads had the lowest p99 latency on route fast, 0.863 ms",
        "at 7 of 12 mixes of connections and wait",
        "thread-pool: p99 latency peaked at 2,050 ms, and stayed within twice its earlier 12.1 ms from 22 s on",
        "keeping p99 under 50 ms: event-loop had the highest capacity",
        "What limited thread-pool: its threads",
        "1,667 req/s",
        "model-read"
      })
  void everyShapeOfScenarioGetsItsOwnWords(String words) {
    assertThat(EVERY_SHAPE).contains(words);
  }

  private static String text(List<Row> rows) {
    return Report.of(rows).text().replaceAll("\\s+", " ");
  }
}
