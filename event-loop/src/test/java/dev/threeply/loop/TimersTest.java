package dev.threeply.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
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
  void manyDueTimersRunOverSeveralRoundsWithNoSleepBetween() {
    for (int i = 0; i <= Timers.MOST_IN_A_ROUND; i++) {
      timers.add(Duration.ZERO, () -> ran.add("due"));
    }
    timers.runDue(Runnable::run);
    assertThat(ran).hasSize(Timers.MOST_IN_A_ROUND);
    assertThat(timers.millisToNext()).isZero();
    timers.runDue(Runnable::run);
    assertThat(ran).hasSize(Timers.MOST_IN_A_ROUND + 1);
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
  void whicheverAreCancelledTheRestRunInOrder() {
    var random = new Random(2011);
    var expected = new TreeMap<Long, String>();
    var set = new HashMap<Long, Timers.Timer>();
    for (long i = 0; i < 1_000; i++, now++) {
      long delay = 1_000L * random.nextInt(3) + 1_000;
      long order = 10_000 * (i + delay) + i;
      expected.put(order, "" + i);
      set.put(order, timers.add(Duration.ofNanos(delay), () -> ran.add(expected.get(order))));
      Long victim = expected.ceilingKey(random.nextLong(40_000_000));
      if (victim != null && random.nextBoolean()) {
        assertThat(set.get(victim).cancel()).isTrue();
        assertThat(set.get(victim).cancel()).isFalse();
        expected.remove(victim);
      }
    }
    now += 3_000;
    while (timers.millisToNext() == 0) {
      timers.runDue(Runnable::run);
    }
    assertThat(ran).hasSizeGreaterThan(400).containsExactlyElementsOf(expected.values());
  }

  @Test
  void aCancelledTimerDoesNotRun() {
    assertThat(timers.add(Duration.ZERO, () -> ran.add("a")).cancel()).isTrue();
    timers.runDue(Runnable::run);
    assertThat(ran).isEmpty();
  }
}
