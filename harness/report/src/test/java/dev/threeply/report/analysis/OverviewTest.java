package dev.threeply.report.analysis;

import static dev.threeply.report.MadeUp.both;
import static dev.threeply.report.MadeUp.rates;
import static dev.threeply.report.MadeUp.row;
import static dev.threeply.report.MadeUp.with;
import static dev.threeply.report.analysis.Overview.Rating.BAD;
import static dev.threeply.report.analysis.Overview.Rating.BEST;
import static dev.threeply.report.analysis.Overview.Rating.FINE;
import static dev.threeply.report.analysis.Overview.Rating.UNDECIDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.report.analysis.Overview.Cell;
import dev.threeply.report.analysis.Overview.Rating;
import dev.threeply.report.model.ScenarioRows;
import java.util.List;
import org.junit.jupiter.api.Test;

class OverviewTest {
  private static final List<Row> FAST = rates("a", 1000, 1004, 996);
  private static final List<Row> SLOW = rates("c", 300, 302, 298);

  @Test
  void aLeaderIsBestAndOnlyHalfAsGoodIsBad() {
    assertThat(ratings(both(FAST, rates("b", 700, 703, 697), SLOW)))
        .containsExactly(BEST, FINE, BAD);
  }

  @Test
  void leadersThatAreTheSameAreBothBest() {
    assertThat(ratings(both(FAST, rates("b", 995, 999, 990), SLOW)))
        .containsExactly(BEST, BEST, BAD);
  }

  @Test
  void equalsAreAllFineAndGetNoAdvice() {
    List<Row> rows = both(FAST, rates("b", 995, 999, 990));
    assertThat(ratings(rows)).containsExactly(FINE, FINE);
    assertThat(overview(rows).advice()).isEmpty();
  }

  @Test
  void aWideGapThatIsUndecidedIsNeitherFineNorBad() {
    assertThat(ratings(both(FAST, rates("b", 400, 100, 1200)))).containsExactly(FINE, UNDECIDED);
  }

  @Test
  void theAdviceNamesOnlyRivalsThatAreShownToBeBehind() {
    List<Row> rows = both(FAST, rates("b", 700, 250, 990), SLOW);
    assertThat(ratings(rows)).containsExactly(FINE, FINE, BAD);
    assertThat(overview(rows).advice())
        .filteredOn(advice -> advice.text().contains("Pick it over c"))
        .extracting(Overview.Advice::engine)
        .containsExactly("a");
  }

  @Test
  void anEngineBetweenTwoOthersIsComparedWithBoth() {
    List<Row> rows = both(FAST, rates("b", 400, 402, 398), rates("c", 20, 20.1, 19.9));
    assertThat(overview(with(rows, Column.SITUATION, "A sudden sale")).advice())
        .contains(
            new Overview.Advice(
                "b", "With a sudden sale, it loses to a but measured far better than c."),
            new Overview.Advice("c", "It loses with a sudden sale."));
  }

  @Test
  void oneTrialMarksOnlyAVeryWideGapAndSaysSo() {
    List<Row> rows = both(rates("a", 1000), rates("b", 400), rates("c", 100));
    assertThat(ratings(rows)).containsExactly(FINE, UNDECIDED, BAD);
    assertThat(overview(rows).note()).contains("One trial");
    assertThat(overview(rows).advice())
        .extracting(Overview.Advice::text)
        .containsExactly(
            "In one trial it held up with test at 100 connections.",
            "In one trial it fell behind with test at 100 connections.");
  }

  @Test
  void aFailedServerIsBad() {
    List<Row> rows = both(FAST, List.of(row("b", 1).flagged(Flag.SERVER_FAILED)));
    assertThat(overview(rows).situations().getFirst().cells())
        .containsExactly(new Cell("1,000 req/s", BEST, ""), new Cell("", BAD, "failed"));
  }

  @Test
  void oneTrialNamesNoBestEvenBesideAFailedServer() {
    assertThat(ratings(both(rates("a", 1000), List.of(row("b", 1).flagged(Flag.SERVER_FAILED)))))
        .containsExactly(FINE, BAD);
  }

  @Test
  void aScenarioThatWasSkippedHasNoRow() {
    List<Row> skipped =
        List.of(row("a", 1).flagged(Flag.SKIPPED), row("c", 1).flagged(Flag.SKIPPED));
    assertThat(overview(both(FAST, SLOW, with(skipped, Column.SCENARIO, "other"))).situations())
        .hasSize(1);
  }

  @Test
  void theAdviceNamesTheScenariosOwnSituation() {
    assertThat(overview(with(both(FAST, SLOW), Column.SITUATION, "A sudden sale")).advice())
        .containsExactly(
            new Overview.Advice("a", "Pick it for a sudden sale. It was never far behind."),
            new Overview.Advice("c", "It loses with a sudden sale."));
  }

  @Test
  void aLargerMachineGetsTheCommandForFourCores() {
    List<Row> rows = with(both(FAST, SLOW), Column.SERVER_CORES, "1");
    rows = with(rows, Column.COMMAND, "threeply compare mine.toml --server-cores 1");
    assertThat(overview(with(rows, Column.MACHINE_CORES, "4")).note())
        .isEqualTo("The server had 1 core.");
    assertThat(overview(with(rows, Column.MACHINE_CORES, "8")).note())
        .endsWith("threeply compare mine.toml --server-cores 4");
  }

  private static List<Rating> ratings(List<Row> rows) {
    return overview(rows).situations().getFirst().cells().stream().map(Cell::rating).toList();
  }

  private static Overview overview(List<Row> rows) {
    return Overview.of(ScenarioRows.of(rows));
  }
}
