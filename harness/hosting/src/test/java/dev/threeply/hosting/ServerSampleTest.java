package dev.threeply.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.machine.CoreSample;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ServerSampleTest {
  private static final long MS = 1_000_000;

  @Test
  void whatTheCoresDidBeyondTheServersOwnWorkWasDoneByOthers() {
    var before =
        new ServerSample(
            new ServerSample.ProcessCounters(0L, 20, 0),
            new CoreSample(0, 2, 100 * MS, 0, 0, 0, 0),
            0,
            7);
    var after =
        new ServerSample(
            new ServerSample.ProcessCounters(50 * MS, 30, 0),
            new CoreSample(1_000 * MS, 2, 1_300 * MS, 1_500 * MS, 60 * MS, 100 * MS, 200 * MS),
            400 * MS,
            9);
    assertThat(after.since(before))
        .isEqualTo(new ServerUsage(Duration.ofMillis(1_200), 60, 5.0, 30, 5, 15, 10, 3, 40, 2));
  }
}
