package dev.threeply.wire;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HttpDateTest {
  @Test
  void theDayHasTwoDigits() {
    assertThat(HttpDate.format(1_299_283_200)).isEqualTo("Sat, 05 Mar 2011 00:00:00 GMT");
  }
}
