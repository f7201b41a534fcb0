package dev.threeply.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ServerSampleTest {
  private static final long MS = 1_000_000;

  @Test
  void whatTheCoresDidBeyondTheServersOwnWorkWasDoneByOthers() {
    var before =
        new ServerSample(
            0,
            new ServerSample.Processes(100 * MS, 0L, 20, 0),
            new ServerSample.Cores(2, 0, 0),
            0,
            7);
    var after =
        new ServerSample(
            1_000 * MS,
            new ServerSample.Processes(1_300 * MS, 50 * MS, 30, 0),
            new ServerSample.Cores(2, 1_500 * MS, 100 * MS),
            400 * MS,
            9);
    assertThat(after.since(before))
        .isEqualTo(new ServerUsage(Duration.ofMillis(1_200), 60, 5.0, 30, 5, 15, 40, 2));
  }

  @Test
  void aServerIsPinnedOnlyIfACoreIsLeftForTheOthers() {
    var machine = new HostMachine("", "", List.of(0, 2, 5), true, 0, 0, 0);
    assertThat(machine.placement(2)).isEqualTo(new Placement(List.of(2, 5), List.of(0), true));
    assertThat(machine.placement(3).pinned()).isFalse();
  }
}
