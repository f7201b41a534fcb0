package dev.threeply.compare.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.threeply.compare.scenario.Procedure;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CapacitySearchTest {
  private static final Procedure.Search GOAL =
      new Procedure.Search(Duration.ofSeconds(1), Duration.ofMillis(50), 1);
  private static final Row GOOD = Row.EMPTY.with(Column.OK, 1_000).with(Column.P99_MS, 10);

  private static Row search(DoubleFunction<Row> server) {
    return search(new CapacitySearch(GOAL, 20_000, false), server);
  }

  private static Row search(CapacitySearch search, DoubleFunction<Row> server) {
    for (OptionalDouble rate = search.next(); rate.isPresent(); rate = search.next()) {
      search.add(server.apply(rate.getAsDouble()).with(Column.RATE, rate.getAsDouble()));
    }
    return search.result(Row.EMPTY);
  }

  private static double capacity(Row result) {
    return result.number(Column.CAPACITY_PER_SECOND).orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(doubles = {2_000, 9_000, 17_000, 20_000, 45_000})
  void itFindsTheKneeFromBelow(double knee) {
    Row result = search(rate -> rate <= knee ? GOOD : GOOD.with(Column.P99_MS, 51));

    assertThat(capacity(result)).isLessThanOrEqualTo(knee).isCloseTo(knee, withinPercentage(4));
    assertThat(result.has(Column.RATE)).isFalse();
    assertThat(result.flags()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void oneStallDoesNotChangeTheResult(int stalledProbe) {
    Row miss = GOOD.with(Column.P99_MS, 300);
    var probes = new AtomicInteger();
    Row stalled =
        search(rate -> probes.incrementAndGet() == stalledProbe || rate > 21_000 ? miss : GOOD);
    assertThat(capacity(stalled)).isEqualTo(capacity(search(rate -> rate > 21_000 ? miss : GOOD)));
  }

  @Test
  void oneLuckyProbeAfterAMissDoesNotCount() {
    var probes = new AtomicInteger();
    Row miss = GOOD.with(Column.P99_MS, 300);
    Row result = search(rate -> probes.incrementAndGet() == 2 || rate <= 9_000 ? GOOD : miss);
    assertThat(capacity(result)).isBetween(8_600.0, 9_000.0);
  }

  @Test
  void withNoLimitFoundItSaysHowBusyTheServerWasAtTheMiss() {
    var search = new CapacitySearch(GOAL, 20_000, false);
    Row miss = GOOD.with(Column.P99_MS, 300).with(Column.SERVER_CPU_PERCENT, 78.4);
    Row result = search(search, rate -> rate <= 17_000 ? GOOD : miss);
    assertThat(
            search
                .withCpuAtMiss(result.with(Column.LIMITED_BY, "not found"))
                .text(Column.LIMIT_EVIDENCE))
        .matches("it missed the goal at 17\\d{3} req/s, with its CPU 78% busy");
    assertThat(
            search
                .withCpuAtMiss(result.with(Column.LIMITED_BY, "a lock"))
                .has(Column.LIMIT_EVIDENCE))
        .isFalse();
  }

  @Test
  void capacityIsNeverMoreThanTheServerServed() {
    Row result =
        search(
            rate ->
                GOOD.with(Column.OK, rate)
                    .with(Column.SECONDS, 1)
                    .with(Column.REQUESTS_PER_SECOND, Math.min(rate, 19_400))
                    .with(Column.P99_MS, rate < 19_800 ? 10 : 51));
    assertThat(capacity(result)).isBetween(19_399.0, 19_400.0);
  }

  @Test
  void requestsThatChanceNeverSentAreNoCapacity() {
    Row result =
        search(
            rate ->
                GOOD.with(Column.OK, 0.9 * rate)
                    .with(Column.SECONDS, 1)
                    .with(Column.REQUESTS_PER_SECOND, 0.9 * rate)
                    .with(Column.P99_MS, rate <= 17_000 ? 10 : 51));
    assertThat(capacity(result)).isEqualTo(15_300);
  }

  @Test
  void whereNothingFailsTheResultIsALowerBound() {
    Row result = search(_ -> GOOD);
    assertThat(capacity(result)).isGreaterThan(1_000_000);
    assertThat(result.flags()).containsExactly("at-least");
  }

  @Test
  void quickErrorsAndAMissedRateKeepNoGoal() {
    for (Row bad : List.of(GOOD.with(Column.ERRORS, 20), GOOD.flagged(Flag.RATE_MISSED))) {
      assertThat(capacity(search(rate -> rate <= 5_000 ? GOOD : bad))).isBetween(4_800.0, 5_000.0);
    }
  }

  @Test
  void aServerThatNeverKeepsTheGoalHasNoCapacity() {
    Row result = search(_ -> GOOD.with(Column.P99_MS, 100));

    assertThat(capacity(result)).isZero();
    assertThat(result.text(Column.NOTE)).isEqualTo("no rate tried kept the goal");
  }

  @Test
  void theResultSaysWhenTheGeneratorEndedTheSearch() {
    Row miss = GOOD.with(Column.P99_MS, 80).flagged(Flag.GENERATOR_BOUND);

    assertThat(search(rate -> rate < 9_000 ? GOOD : miss).flags())
        .containsExactly("generator-bound", "at-least");
  }

  @Test
  void aQuickSearchFindsAPoolsCapacityInAFewProbesThoughShortWindowsKeepTheGoal() {
    var probes = new AtomicInteger();
    Row result =
        search(
            new CapacitySearch(GOAL, 396, true),
            rate -> {
              probes.incrementAndGet();
              return GOOD.with(Column.OK, 3 * rate)
                  .with(Column.SECONDS, 3)
                  .with(Column.MEAN_MS, 505)
                  .with(Column.REQUESTS_PER_SECOND, Math.min(rate, 396));
            });

    assertThat(capacity(result)).isCloseTo(400, withinPercentage(7));
    assertThat(probes.get()).isLessThanOrEqualTo(4);
  }

  @Test
  void theFlatOutLimitIsNamedOnlyForACapacityNearIt() {
    Row flatOut = Row.EMPTY.with(Column.REQUESTS_PER_SECOND, 400).with(Column.LIMITED_BY, "a lock");
    DoubleFunction<String> limit =
        capacity ->
            CapacitySearch.withLimitOf(
                    flatOut, Row.EMPTY.with(Column.CAPACITY_PER_SECOND, capacity))
                .text(Column.LIMITED_BY);

    assertThat(limit.apply(380)).isEqualTo("a lock");
    assertThat(limit.apply(100)).isEqualTo("the goal");
    assertThat(limit.apply(900)).isEqualTo("not found");
  }

  @Test
  void aRateAtWhichTheServerFailsIsAMiss() {
    Row result = search(rate -> rate <= 9_000 ? GOOD : Row.EMPTY.flagged(Flag.SERVER_FAILED));

    assertThat(capacity(result)).isBetween(8_600.0, 9_000.0);
    assertThat(result.text(Column.NOTE)).startsWith("the server failed at 9");
  }
}
