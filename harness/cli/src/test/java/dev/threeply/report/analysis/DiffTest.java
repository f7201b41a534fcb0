package dev.threeply.report.analysis;

import static dev.threeply.report.MadeUp.rates;
import static dev.threeply.report.MadeUp.row;
import static dev.threeply.report.MadeUp.trials;
import static dev.threeply.report.MadeUp.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.report.MadeUp;
import dev.threeply.testing.CommandRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
  private static final List<Row> USUAL = rates("a", 1000, 1020, 990);

  @TempDir Path folder;

  @Test
  void aClearDropFails() throws IOException {
    CommandRun run = diff(USUAL, rates("a", 800, 810, 790));
    assertThat(run.exit()).isOne();
    assertThat(run.out()).contains("0.80", "0.77 to 0.83", "REGRESSION", "1 clear regression");
  }

  @Test
  void aRunThatMeasuredNothingDoesNotPass() throws IOException {
    List<Row> skipped =
        USUAL.stream()
            .map(row -> row.with(Column.REQUESTS_PER_SECOND, "").flagged(Flag.SKIPPED))
            .toList();
    assertThat(diff(USUAL, skipped).refusal()).contains("nothing is compared");
  }

  @Test
  void higherLatencyIsWorse() throws IOException {
    assertThat(
            diff(trials("a", Column.P99_MS, 10, 11, 10), trials("a", Column.P99_MS, 20, 21, 22))
                .exit())
        .isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "1010,980,1005,no clear difference",
    "1300,1310,1290,better",
    "970,971,969,within the tolerance"
  })
  void noiseGainsAndSmallLossesPass(double first, double second, double third, String verdict)
      throws IOException {
    CommandRun run = diff(USUAL, rates("a", first, second, third));
    assertThat(run.exit()).isZero();
    assertThat(run.out()).contains(verdict);
  }

  @Test
  void oneTrialCannotShowARegression() throws IOException {
    CommandRun run = diff(rates("a", 1000), rates("a", 500));
    assertThat(run.exit()).isZero();
    assertThat(run.out()).contains("indicative", "two trials");
  }

  @Test
  void aServerThatNowFailsIsARegression() throws IOException {
    CommandRun run = diff(USUAL, List.of(row("a", 1).flagged(Flag.SERVER_FAILED)));
    assertThat(run.exit()).isOne();
    assertThat(run.out()).contains("the server now fails");
  }

  @Test
  void newErrorsAreARegression() throws IOException {
    assertThat(diff(USUAL, with(with(USUAL, Column.OK, "90"), Column.ERRORS, "10")).out())
        .contains("10% of requests now fail");
  }

  @Test
  void manyComparisonsDoNotFailByChance() {
    Random random = new Random(1);
    Supplier<List<Row>> run =
        () ->
            IntStream.range(0, 200)
                .mapToObj(
                    i ->
                        rates(
                            "engine " + i,
                            random.doubles(3).map(_ -> random.nextGaussian(1000, 100)).toArray()))
                .flatMap(List::stream)
                .toList();
    Diff diff = Diff.of(run.get(), run.get(), 0.05);
    assertThat(diff.text()).contains("possibly worse");
    assertThat(diff.hasRegression()).isFalse();
  }

  @Test
  void anotherMachineIsPointedOut() throws IOException {
    assertThat(diff(USUAL, with(USUAL, Column.MACHINE, "another")).err())
        .contains("differ in machine");
  }

  @Test
  void runsWithNothingInCommonAreRefused() throws IOException {
    assertThat(diff(USUAL, rates("b", 1, 2)).refusal()).contains("share no");
  }

  private CommandRun diff(List<Row> before, List<Row> after) throws IOException {
    return CommandRun.of(
        "diff",
        MadeUp.save(folder.resolve("old.csv"), before),
        MadeUp.save(folder.resolve("new.csv"), after));
  }
}
