package dev.threeply.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimersTest {
  private long now = Long.MAX_VALUE - 1_500_000; // System.nanoTime may wrap around
  private final Timers timers = new Timers(() -> now);
  private final List<String> ran = new ArrayList<>();

  @Test
  void timersRunByTheirTimeAndThenInTheOrderInWhichTheyWereSet() {
    timers.add(Duration.ofDays(1_000_000), () -> ran.add("never"));
    timers.add(Duration.ofMillis(2), () -> ran.add("c"));
    timers.add(Duration.ofMillis(1), () -> ran.add("a"));
    timers.add(Duration.ofMillis(1), () -> ran.add("b"));
    now += 2_000_000;
    timers.runDue(Runnable::run);
    assertThat(ran).containsExactly("a", "b", "c");
  }

  @Test
  void theLoopSleepsLongEnoughForTheNextTimer() {
    timers.add(Duration.ofNanos(1_000_001), () -> ran.add("a"));
    assertThat(timers.millisToNext()).isEqualTo(2);
    now += 1_000_000;
    timers.runDue(Runnable::run);
    assertThat(ran).isEmpty();
    now += 5;
    assertThat(timers.millisToNext()).isZero();
  }

  @Test
  void aTimerSetByATimerWaitsForTheNextRound() {
    timers.add(Duration.ZERO, () -> timers.add(Duration.ZERO, () -> ran.add("inner")));
    timers.runDue(Runnable::run);
    assertThat(ran).isEmpty();
    timers.runDue(Runnable::run);
    assertThat(ran).containsExactly("inner");
  }

  @Test
  void aCancelledTimerDoesNotRun() {
    assertThat(timers.add(Duration.ZERO, () -> ran.add("a")).cancel()).isTrue();
    timers.runDue(Runnable::run);
    assertThat(ran).isEmpty();
  }
}
