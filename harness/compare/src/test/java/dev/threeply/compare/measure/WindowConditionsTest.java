package dev.threeply.compare.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.compare.measure.WindowConditions.GeneratorCores;
import dev.threeply.compare.measure.WindowConditions.ServerLoad;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WindowConditionsTest {
  private static final GeneratorCores CALM = new GeneratorCores(40, 0);
  private static final ServerLoad HALF_BUSY = server(50, 0, 0, 0);

  private static ServerLoad server(double cpu, double compiler, double growth, long overflows) {
    return new ServerLoad(1, cpu, compiler, growth, 0, 20, overflows, JitAllowance.ENGINE);
  }

  private static List<Flag> flags(ServerLoad server, GeneratorCores generator) {
    return new WindowConditions(2, server, generator, Map.of(), true).flags();
  }

  private static WindowConditions slice(Disturbance kind, double percent) {
    return new WindowConditions(0.25, HALF_BUSY, CALM, Map.of(kind, percent), true);
  }

  @Test
  void eachSignalRaisesItsOwnFlag() {
    assertThat(flags(HALF_BUSY, CALM)).isEmpty();
    assertThat(slice(Disturbance.STEAL, 6).flags()).containsExactly(Flag.NOISY);
    assertThat(slice(Disturbance.OTHER_PROCESSES, 20).flags()).containsExactly(Flag.NOISY);
    assertThat(slice(Disturbance.THROTTLING, 20).flags()).containsExactly(Flag.THROTTLED);
    assertThat(flags(server(50, 0, 0, 1), CALM)).containsExactly(Flag.BACKLOG_OVERFLOW);
    assertThat(flags(HALF_BUSY, new GeneratorCores(60, 35))).containsExactly(Flag.GENERATOR_BOUND);
    assertThat(flags(HALF_BUSY, new GeneratorCores(35, 60))).containsExactly(Flag.BACKEND_BOUND);
    assertThat(new WindowConditions(2, HALF_BUSY, CALM, Map.of(), false).flags())
        .containsExactly(Flag.UNPINNED);
  }

  @Test
  void compilingAndFreshPagesMatterOnlyOnFullCores() {
    assertThat(flags(server(99, 20, 0, 0), CALM)).containsExactly(Flag.NOT_STEADY);
    assertThat(flags(server(99, 0, 150, 0), CALM)).containsExactly(Flag.NOT_STEADY);
    assertThat(flags(server(99, 1, 2, 0), CALM)).isEmpty();
    assertThat(flags(server(50, 20, 150, 0), CALM)).isEmpty();
  }

  @Test
  void oneTickOfStealDoesNotDisturbASlice() {
    assertThat(slice(Disturbance.STEAL, 4).lostSeconds()).isZero();
    assertThat(slice(Disturbance.STEAL, 40).lostSeconds()).isEqualTo(0.1);
  }

  private static SlicedWindow window(List<Integer> kept, WindowConditions... slices) {
    var none = new RunningLoad.Windows(List.of());
    return SlicedWindow.of(
        Stream.of(slices).map(c -> new SlicedWindow.Slice(none, c)).toList(), kept, 2);
  }

  @Test
  void aRowSaysHowMuchWasLeftOutAndWhy() {
    WindowConditions quiet = slice(Disturbance.STEAL, 0);
    WindowConditions stolen = slice(Disturbance.STEAL, 60);
    SlicedWindow window = window(List.of(0, 3), quiet, stolen, quiet, quiet);
    assertThat(window.conditions().seconds()).isEqualTo(0.5);
    assertThat(window.conditions().flags()).isEmpty();

    Row row = WindowConditions.describeLeftOut(Row.EMPTY, List.of(stolen, quiet), List.of());
    assertThat(row.number(Column.LEFT_OUT_SECONDS)).hasValue(0.5);
    assertThat(row.text(Column.DISTURBED_BY)).isEqualTo("steal");
    assertThat(row.flags()).isEmpty();
  }

  @Test
  void withNoUndisturbedSlicesAllCountAndTheRowIsFlagged() throws InterruptedException {
    WindowConditions throttled = slice(Disturbance.THROTTLING, 70);
    SlicedWindow window = window(List.of(), throttled, throttled, throttled);
    assertThat(window.counted()).hasSize(3);
    Row row = window.describe(Row.EMPTY);
    assertThat(row.flags()).containsExactly("throttled");
    assertThat(row.text(Column.DISTURBED_BY)).isEqualTo("CPU quota");
  }

  @Test
  void measuringAgainIsBoundedInTime() {
    var allowance = new RepeatAllowance(Duration.ofSeconds(3));
    assertThat(allowance.take(Duration.ofSeconds(2))).isTrue();
    assertThat(allowance.take(Duration.ofSeconds(2))).isFalse();
    assertThat(allowance.take(Duration.ofSeconds(1))).isTrue();
  }

  @Test
  void aWindowThatTurnedOutToBeWarmUpCountsAsLeftOut() {
    WindowConditions quiet = slice(Disturbance.STEAL, 0);
    SlicedWindow warming = window(List.of(0, 2), quiet, quiet, quiet);
    SlicedWindow window = window(List.of(0, 1), quiet, quiet).afterWarmUpWindows(List.of(warming));

    assertThat(window.counted()).hasSize(2);
    assertThat(window.leftOut()).hasSize(3);
  }
}
