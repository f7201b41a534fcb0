package dev.threeply.generator.accounting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.threeply.formats.input.BadInput;
import java.time.Duration;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThresholdTest {
  /** A thousand requests in two seconds, of 1 to 1,000 us. Ten failed. */
  private static Figures figures() {
    Histogram micros = new Histogram(3);
    IntStream.rangeClosed(1, 1_000).forEach(micros::recordValue);
    Latencies latency = new Latencies(micros);
    return new Figures(
        Duration.ofSeconds(2), 990, new Outcomes(1_000, 990, 5, 4, 1), latency, latency);
  }

  @ParameterizedTest
  @CsvSource({
    "p99<1ms,true", "P99 < 990us,false", "p99<=990us,true", "p999>998us,true", "p99.9>999us,false",
    "mean<0.5ms,false", "max<1s,true", "rps>=495,true", "rps>495,false", "errors<1%,false",
    "errors<1.1%,true", "errors=10,true"
  })
  void aThresholdIsJudgedOnTheTotal(String text, boolean holds) {
    assertThat(Threshold.parse(text).holds(figures())).isEqualTo(holds);
  }

  @ParameterizedTest
  @ValueSource(strings = {"p99", "p99<50", "p101<1s", "rps>1ms", "speed>1", "errors<1ms"})
  void anUnclearThresholdIsRefused(String text) {
    assertThatThrownBy(() -> Threshold.parse(text)).isInstanceOf(BadInput.class);
  }
}
