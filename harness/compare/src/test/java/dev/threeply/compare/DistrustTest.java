package dev.threeply.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.compare.WindowConditions.GeneratorCores;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.generator.accounting.Figures;
import dev.threeply.generator.accounting.Latencies;
import dev.threeply.generator.accounting.Outcomes;
import dev.threeply.hosting.ServerUsage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DistrustTest {
  private static final GeneratorCores CALM = new GeneratorCores(40, 0, 2, 0);
  private static final Row NOISY = Row.EMPTY.flagged(Flag.NOISY);

  private final AtomicLong clock = new AtomicLong();

  private static ServerUsage server(double steal, double others, long overflows) {
    return new ServerUsage(Duration.ofSeconds(1), 50, null, 20, steal, others, 0, overflows);
  }

  private static List<Flag> flags(ServerUsage server, GeneratorCores generator) {
    return new WindowConditions(server, generator, true).flags();
  }

  @Test
  void eachSignalRaisesItsOwnFlag() {
    ServerUsage calm = server(0, 0, 0);

    assertThat(flags(calm, CALM)).isEmpty();
    assertThat(flags(server(6, 0, 0), CALM)).containsExactly(Flag.NOISY);
    assertThat(flags(server(0, 20, 0), CALM)).containsExactly(Flag.NOISY);
    assertThat(flags(calm, new GeneratorCores(40, 0, 0, 6))).containsExactly(Flag.NOISY);
    assertThat(flags(calm, new GeneratorCores(40, 0, 20, 0))).containsExactly(Flag.NOISY);
    assertThat(flags(server(0, 0, 1), CALM)).containsExactly(Flag.BACKLOG_OVERFLOW);
    assertThat(flags(calm, new GeneratorCores(60, 35, 0, 0))).containsExactly(Flag.GENERATOR_BOUND);
    assertThat(flags(calm, new GeneratorCores(35, 60, 0, 0))).containsExactly(Flag.BACKEND_BOUND);
    assertThat(new WindowConditions(server(0, 50, 0), CALM, false).flags())
        .containsExactly(Flag.UNPINNED);
  }

  @Test
  void aCompilerMattersOnlyOnFullCores() {
    Duration cpu = Duration.ofSeconds(1);

    assertThat(flags(new ServerUsage(cpu, 99, 20.0, 20, 0, 0, 0, 0), CALM))
        .containsExactly(Flag.NOT_STEADY);
    assertThat(flags(new ServerUsage(cpu, 99, 1.0, 20, 0, 0, 0, 0), CALM)).isEmpty();
    assertThat(flags(new ServerUsage(cpu, 50, 20.0, 20, 0, 0, 0, 0), CALM)).isEmpty();
  }

  /** Each attempt takes a second. */
  private Row measured(Repeats repeats, Row... attempts) throws Exception {
    Iterator<Row> next = List.of(attempts).iterator();
    return repeats
        .untilQuiet(
            () -> {
              clock.addAndGet(1_000_000_000);
              return LevelResult.of(next.next());
            })
        .total();
  }

  private Repeats repeats(int seconds) {
    return new Repeats(2, Duration.ofSeconds(seconds), clock::get);
  }

  @Test
  void theQuietRepeatCountsEvenIfItIsSlower() throws Exception {
    Row kept =
        measured(
            repeats(60),
            NOISY.with(Column.REQUESTS_PER_SECOND, 900),
            Row.EMPTY.with(Column.REQUESTS_PER_SECOND, 100));

    assertThat(kept.number(Column.REQUESTS_PER_SECOND)).hasValue(100);
    assertThat(kept.flags()).isEmpty();
  }

  @Test
  void aBadResultIsNoReasonToRepeatAndARepeatHidesNoErrors() throws Exception {
    Row errors = Row.EMPTY.flagged(Flag.ERRORS);

    assertThat(measured(repeats(60), errors, Row.EMPTY)).isEqualTo(errors);
    assertThat(measured(repeats(60), errors.flagged(Flag.NOISY), Row.EMPTY).flags())
        .containsExactly("errors");
  }

  @Test
  void repeatsAreBoundedInNumberAndInTime() throws Exception {
    Repeats repeats = repeats(3);

    assertThat(measured(repeats, NOISY, NOISY, NOISY, Row.EMPTY).text(Column.NOTE)).contains("3");
    assertThat(measured(repeats, NOISY, NOISY, Row.EMPTY).text(Column.NOTE)).contains("2");
    assertThat(measured(repeats, NOISY, Row.EMPTY)).isEqualTo(NOISY);
  }

  @ParameterizedTest
  @CsvSource({
    "100, 0, false",
    "108, 0, false",
    "120, 0, true",
    "200, 100, false",
    "100, 100, true"
  })
  void littlesLawCountsThinkTimeAndFlagsAMissOfOverTenPercent(
      int connections, int thinkMs, boolean flagged) {
    var latency = new Latencies(new Histogram(3));
    latency.histogram().recordValueWithCount(100_000, 2_000);
    var outcomes = new Outcomes(2_000, 2_000, 0, 0, 0);
    var figures = new Figures(Duration.ofSeconds(2), 2_000, outcomes, latency, latency);

    Row row = LittlesLaw.check(Row.EMPTY, figures, connections, Duration.ofMillis(thinkMs));

    assertThat(row.has(Flag.LITTLES_LAW)).isEqualTo(flagged);
  }

  @Test
  void theTimeLeftFollowsThePaceSoFar() {
    List<String> lines = new ArrayList<>();
    var progress = new Progress(1_200, clock::get, lines::add);

    progress.say("begun");
    clock.set(Duration.ofMinutes(21).toNanos());
    progress.advance(600);
    progress.say("half");

    assertThat(lines).containsExactly("[  0%  20 min left] begun", "[ 50%  20 min left] half");
  }
}
