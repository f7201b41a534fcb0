package dev.threeply.report.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.threeply.report.model.TrialValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RatioTest {
  @Test
  void thePairedIntervalIsTheTextbooksOnLogarithms() {
    // The logarithms are 1, 2 and 3: their mean is 2, and t for two degrees of freedom is 4.3027.
    Ratio ratio =
        Ratio.of(trials(5 * Math.exp(1), 70 * Math.exp(2), Math.exp(3)), trials(5, 70, 1))
            .orElseThrow();
    assertThat(Math.log(ratio.value())).isCloseTo(2, within(1e-9));
    assertThat(Math.log(ratio.high())).isCloseTo(2 + 4.3027 / Math.sqrt(3), within(1e-4));
    assertThat(Math.log(ratio.low())).isCloseTo(2 - 4.3027 / Math.sqrt(3), within(1e-4));
  }

  @Test
  void pairingSeesThroughDriftThatHitsBothAlike() {
    TrialValues faster = trials(110, 221, 329);
    TrialValues slower = trials(100, 200, 300);
    assertThat(Ratio.of(faster, slower).orElseThrow().isClear()).isTrue();
    assertThat(Ratio.unpaired(faster, slower).orElseThrow().isClear()).isFalse();
  }

  @Test
  void equalEnginesLookDifferentOneTimeInTwenty() {
    Random random = new Random(1);
    Supplier<TrialValues> noise =
        () -> trials(random.doubles(3).map(_ -> Math.exp(random.nextGaussian() / 10)).toArray());
    long paired =
        IntStream.range(0, 2000)
            .filter(_ -> Ratio.of(noise.get(), noise.get()).orElseThrow().isClear())
            .count();
    long unpaired =
        IntStream.range(0, 2000)
            .filter(_ -> Ratio.unpaired(noise.get(), noise.get()).orElseThrow().isClear())
            .count();
    assertThat(List.of(paired, unpaired))
        .allSatisfy(count -> assertThat(count).isBetween(70L, 130L));
  }

  @Test
  void oneTrialHasNoInterval() {
    Ratio ratio = Ratio.of(trials(200), trials(100)).orElseThrow();
    assertThat(ratio.interval()).isEqualTo("indicative");
    assertThat(ratio.isClear()).isFalse();
  }

  @Test
  void zeroHasNoRatio() {
    assertThat(Ratio.of(trials(1, 2), trials(0, 2))).isEmpty();
  }

  @Test
  void anIntervalIsRoundedOutward() {
    assertThat(new Ratio(2, 0.001, 2).range()).isEqualTo("1.99 to 2.01");
  }

  private static TrialValues trials(double... values) {
    Map<String, Double> numbered = new LinkedHashMap<>();
    IntStream.range(0, values.length).forEach(i -> numbered.put("trial " + i, values[i]));
    return new TrialValues(List.copyOf(numbered.values()), numbered);
  }
}
