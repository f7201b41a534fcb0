package dev.threeply.compare.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceSampleTest {
  private static final ResourceSample FIRST = new ResourceSample(10, 100, 300);
  private final List<String> lines = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "14, 100, 300, live heap",
    "10, 125, 300, memory in use",
    "10, 100, 500, descriptors"
  })
  void eachKindOfLeakFailsTheSoakAndIsNamed(
      double heap, double footprint, double descriptors, String leak) {
    assertThat(new ResourceSample(heap, footprint, descriptors).isFlatSince(FIRST, lines::add))
        .isFalse();
    assertThat(lines)
        .filteredOn(line -> line.endsWith("grew"))
        .containsExactly("  " + leak + ": grew");
  }

  @Test
  void requestsInFlightAreNoLeakAndAMissingFigureIsNotCalledFlat() {
    assertThat(new ResourceSample(12, 110, Double.NaN).isFlatSince(FIRST, lines::add)).isTrue();
    assertThat(lines)
        .containsExactly(
            "  live heap: flat", "  memory in use: flat", "  descriptors: not measured");
  }
}
