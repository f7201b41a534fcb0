package dev.threeply.workshop.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ResponseRateTest {
  private static final long MS = 1_000_000;
  private static final Duration WAIT = Duration.ofMillis(700);
  private final ResponseRate rate = new ResponseRate(0);

  @Test
  void fiftyClientsThatAreAllAnsweredEvery700MsGive71AtEveryMoment() {
    for (long now = 1; now < 10_000; now++) {
      for (int client = 0; client < 50 && now % 700 == 0; client++) {
        rate.add(now * MS);
      }
      if (now < 1_900) {
        assertThat(rate.perSecond(now * MS, WAIT)).isEmpty();
      } else {
        assertThat(rate.perSecond(now * MS, WAIT)).hasValueCloseTo(50 / 0.7, within(0.01));
      }
    }
  }

  @Test
  void anEngineThatStopsAnsweringFallsToZero() {
    rate.add(5_000 * MS);

    assertThat(rate.perSecond(5_700 * MS, WAIT)).hasValue(1);
    assertThat(rate.perSecond(6_700 * MS, WAIT)).hasValue(0);
  }
}
