package dev.threeply.formats.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({"0, 0s", "1.5s, 1500ms", "100 MS, 100ms", "2m, 120s", "0.25ms, 250us"})
  void aDurationIsReadAsPeopleWriteIt(String typed, String plain) {
    assertThat(Durations.format(Durations.parse(typed))).isEqualTo(plain);
  }

  @ParameterizedTest
  @ValueSource(strings = {"10", "-1s", "1,5s", "", "999999999999h"})
  void anythingUnclearIsRefusedByName(String typed) {
    assertThatThrownBy(() -> Durations.parse(typed))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("'" + typed + "'");
  }
}
