package dev.threeply.report.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.ResultsReader;
import dev.threeply.formats.results.Row;
import dev.threeply.report.Report;
import dev.threeply.report.analysis.Change.Outcome;
import dev.threeply.report.analysis.Overview.Rating;
import dev.threeply.report.model.ScenarioRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The answers that the first release's real run, with three trials of everything, must get. */
class ReleasedRunTest {
  private static List<Row> rows;
  private static List<ScenarioRows> sections;

  @BeforeAll
  static void read() throws IOException {
    rows = ResultsReader.read(Path.of("src/test/resources/format-1-run.csv"));
    sections = ScenarioRows.of(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "starvation | 750 ms for thread-pool, against 2.76 ms for virtual-threads and 3.6 ms for event-loop",
        "starvation | rose from 1.09 ms at 150 connections. The server had 1 core.",
        "database | the same within 10%: 976 req/s for event-loop, 968 req/s for thread-pool and 962",
        "streaming | \"stream\" in place of \"whole file\" cut memory in use from 199 to 100 MiB",
        "streaming | 0.652 to 0.693 ms with \"stream\" and 1.92 to 2.14 ms with \"whole file\"",
        "c10k | event-loop served 89,664 req/s, 44.6 times as much as thread-pool (2,010)",
        "blocked-loop | With \"bare sleep\", the fast route's p99 latency was 50.2 ms for event-loop",
        "cascade | On thread-pool, latency was normal again 1 s after \"backend recovers\"",
        "service | none kept up: virtual-threads served 2,840 req/s",
        "service | The highest rate kept was 1,000 req/s for todays-pool; 2,500 req/s for larger-pool",
        "idle | 3,476 for virtual-threads-plain, against 1,087 bytes for thread-pool and 1,156",
        "echo | thread-pool had 800 timeouts on 1,000 connections",
        "slide-71 | Whether they differ is undecided: up to 27 more trials might settle it",
        "cores | did not run: it needs 4 cores"
      })
  void theHeadlineAnswersTheQuestion(String scenario, String words) {
    assertThat(headline(scenario).lead()).contains(words);
  }

  @Test
  void aRatioIsThatOfTheFiguresBesideIt() {
    assertThat(String.join("\n", headline("capacity").details()))
        .contains("116,072 req/s against 39,518 req/s, a factor of 2.94");
  }

  @Test
  void theTerminalShowsOneTableAndAtMostFourLines() {
    for (ScenarioRows section : sections) {
      String[] parts = Report.of(section.rows()).summary().split("\n\n", -1);
      assertThat(parts).hasSize(3);
      assertThat(parts[2].lines()).hasSizeBetween(1, 4);
    }
  }

  @Test
  void theOverviewShowsWhereEachModelLoses() {
    Overview overview = Overview.of(sections);
    assertThat(overview.engines()).containsExactly("thread-pool", "event-loop", "virtual-threads");
    List<List<String>> losses =
        IntStream.range(0, 3)
            .mapToObj(
                column ->
                    overview.situations().stream()
                        .filter(row -> row.cells().get(column).rating() == Rating.BAD)
                        .map(row -> row.section().scenario())
                        .toList())
            .toList();
    assertThat(losses.get(0)).contains("starvation", "c10k");
    assertThat(losses.get(1)).containsExactly("blocked-loop", "cpu-heavy");
    assertThat(losses.get(2)).contains("idle");
    assertThat(overview.advice())
        .hasSize(3)
        .allMatch(advice -> advice.text().contains("It loses with"));
  }

  @Test
  void aLossInUnsteadyTrialsIsShownAsUnproven() {
    Overview overview = Overview.of(sections);
    assertThat(overview.situations())
        .filteredOn(row -> row.section().scenario().equals("cpu-heavy"))
        .extracting(row -> row.cells().get(2))
        .containsExactly(
            new Overview.Cell("275 ms", Rating.UNDECIDED, "14.9 times worse, not steady"));
    assertThat(overview.advice().get(2).text()).contains("14.9 times worse with CPU-heavy");
  }

  @Test
  void theOverviewHasPlainTitlesAndExplainsTheFastRoute() {
    Overview overview = Overview.of(sections);
    assertThat(overview.situations())
        .extracting(Overview.Situation::title)
        .contains("A stray blocking call beside a fast route")
        .noneMatch(title -> title.contains("\""));
    assertThat(overview.note()).contains("The fast route: quick requests");
  }

  @Test
  void thePoolIsNotRecommendedForRequestsThatItOnlyQueued() {
    List<Row> idle = rows.stream().filter(row -> row.text(Column.SCENARIO).equals("idle")).toList();
    assertThat(Overview.of(ScenarioRows.of(idle)).situations())
        .extracting(Overview.Situation::title)
        .containsExactly("15,000 idle connections");
  }

  @Test
  void theJsonHoldsEveryClaimOnceAndEachVerdictAgreesWithItsNumbers() throws IOException {
    JsonNode all = new ObjectMapper().readTree(FindingsJson.of(sections)).get("comparisons");
    long claims =
        sections.stream()
            .flatMap(section -> Findings.of(section).all().stream())
            .mapToLong(finding -> finding.comparisons().size())
            .sum();
    assertThat(all).doesNotHaveDuplicates().hasSizeGreaterThan((int) claims);
    for (JsonNode claim : all) {
      double ratio = claim.get("ratio").asDouble();
      double low = claim.get("low").asDouble();
      double high = claim.get("high").asDouble();
      assertThat(ratio)
          .isBetween(low, high)
          .isCloseTo(
              claim.get("a_value").asDouble() / claim.get("b_value").asDouble(),
              withinPercentage(0.001));
      if (claim.get("verdict").asText().equals("ahead")) {
        assertThat(low > 1 ? ratio : 1 / ratio).isGreaterThanOrEqualTo(1.05);
        assertThat(low > 1 || high < 1).isTrue();
      } else if (claim.get("verdict").asText().equals("same")) {
        assertThat(List.of(low, high)).allMatch(end -> end >= 0.909 && end <= 1.1);
      } else {
        assertThat(claim.get("remedy").asText()).contains("settle");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"thread-pool", "event-loop", "virtual-threads"})
  void diffCatchesAHalvingInOneRowOfTheWholeRun(String engine) {
    List<Row> halved = scaled(rows, 0.5, row -> is(row, "hello", engine));
    assertThat(Diff.of(rows, halved, 0.05).count(Outcome.REGRESSION)).isOne();
  }

  @Test
  void diffCatchesATenfoldDropInOneTrialAndNothingElse() {
    List<Row> dropped = scaled(trial(2), 0.1, row -> is(row, "hello", "event-loop"));
    assertThat(Diff.of(trial(1), dropped, 0.05).count(Outcome.REGRESSION)).isOne();
  }

  @ParameterizedTest
  @CsvSource({"2, 1", "1, 3", "3, 1", "2, 3", "3, 2"})
  void diffRaisesNoAlarmBetweenRealTrialsOfTheSameCode(int before, int after) {
    assertThat(Diff.of(trial(before), trial(after), 0.05).hasRegression()).isFalse();
  }

  private static List<Row> trial(int number) {
    return rows.stream().filter(row -> row.number(Column.TRIAL).orElse(0) == number).toList();
  }

  private static boolean is(Row row, String scenario, String engine) {
    return row.text(Column.SCENARIO).equals(scenario) && row.text(Column.ENGINE).equals(engine);
  }

  private static List<Row> scaled(List<Row> all, double factor, Predicate<Row> which) {
    Column rate = Column.REQUESTS_PER_SECOND;
    return all.stream()
        .map(row -> which.test(row) ? row.with(rate, factor * row.number(rate).orElseThrow()) : row)
        .toList();
  }

  private static Finding headline(String scenario) {
    return Findings.of(
            sections.stream().filter(s -> s.scenario().equals(scenario)).findAny().orElseThrow())
        .headline();
  }
}
