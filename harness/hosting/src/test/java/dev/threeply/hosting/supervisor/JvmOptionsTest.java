package dev.threeply.hosting.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
  @Test
  void heapAndCollectorAreAlwaysNamed() {
    assertThat(JvmOptions.of(List.of(), 1)).startsWith("-Xms1g", "-Xmx1g", "-XX:+UseG1GC");
  }

  @Test
  void aUsersHeapAndCollectorTakeThePlaceOfOurs() {
    assertThat(JvmOptions.of(List.of("-Xmx64m", "-XX:+UseParallelGC"), 1))
        .contains("-Xms64m", "-Xmx64m", "-XX:+UseParallelGC")
        .doesNotContain("-Xms1g", "-Xmx1g", "-XX:+UseG1GC");
  }

  @Test
  void aUsersInitialHeapAloneSetsTheWholeSize() {
    assertThat(JvmOptions.of(List.of("-Xms2g"), 1)).contains("-Xmx2g").doesNotContain("-Xms1g");
  }
}
