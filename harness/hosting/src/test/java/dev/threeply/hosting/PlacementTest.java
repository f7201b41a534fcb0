package dev.threeply.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.machine.PhysicalCore;
import dev.threeply.testing.MadeUpMachine;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
  @TempDir Path folder;
  private MadeUpMachine machine;

  @BeforeEach
  void imagineAMachine() {
    machine = new MadeUpMachine(folder);
  }

  private Placement place(int serverCores, int cpus) {
    return place(serverCores, IntStream.range(0, cpus).boxed().toList());
  }

  private Placement place(int serverCores, List<Integer> allowed) {
    return Placement.of(PhysicalCore.among(allowed, machine.files()), serverCores, true);
  }

  @Test
  void onALaptopWithHyperThreadsTheServersSiblingsStayIdle() {
    IntStream.range(0, 4).forEach(core -> machine.withCore(4_000, core, core + 4));
    assertThat(place(1, 8))
        .isEqualTo(new Placement(List.of(7), List.of(3), List.of(0, 1, 2, 4, 5, 6), true, ""));
    assertThat(place(2, 8))
        .isEqualTo(new Placement(List.of(6, 7), List.of(2, 3), List.of(0, 1, 4, 5), true, ""));
  }

  @Test
  void onAnIntelHybridTheServerGetsPerformanceCoresThoughTheyComeFirst() {
    machine.withCore(4_400, 0, 1).withCore(4_400, 2, 3).with("/sys/devices/cpu_atom/cpus", "4-11");
    IntStream.range(4, 12).forEach(cpu -> machine.withCore(3_800, cpu));
    assertThat(place(1, 12).server()).containsExactly(3);
    assertThat(place(1, 12).idle()).containsExactly(2);
    assertThat(place(2, 12).caveat()).isEmpty();
    assertThat(place(4, 12).server()).containsExactly(1, 3, 10, 11);
    assertThat(place(4, 12).caveat()).contains("efficiency cores");
  }

  @Test
  void armTellsItsTwoKindsOfCoreByCapacity() {
    IntStream.range(0, 8)
        .forEach(
            cpu ->
                machine.with(
                    "/sys/devices/system/cpu/cpu" + cpu + "/cpu_capacity", cpu < 4 ? 1024 : 446));
    assertThat(place(2, 8).server()).containsExactly(2, 3);
  }

  @Test
  void amdTellsThemByTopSpeedAndASlightlyWeakerCoreIsOfTheSameKind() {
    machine.withCore(5_100, 0, 4).withCore(4_900, 1, 5).withCore(3_300, 2, 6).withCore(3_300, 3, 7);
    assertThat(place(1, 8).server()).containsExactly(5);
  }

  @Test
  void aContainerUsesOnlyTheCpusThatItIsGiven() {
    IntStream.range(0, 4).forEach(core -> machine.withCore(3_000, core, core + 4));
    assertThat(place(1, List.of(1, 2, 5)))
        .isEqualTo(new Placement(List.of(2), List.of(), List.of(1, 5), true, ""));
  }

  @Test
  void twoVirtualCpusOfOneCoreAreStillPinnedButSaySo() {
    machine.withCore(3_000, 0, 1);
    assertThat(place(1, 2).server()).containsExactly(1);
    assertThat(place(1, 2).others()).containsExactly(0);
    assertThat(place(1, 2).caveat()).contains("hyper-threads");
  }

  @Test
  void aServerIsPinnedOnlyIfACoreIsLeftForTheOthers() {
    assertThat(place(2, List.of(0, 2, 5)))
        .isEqualTo(new Placement(List.of(2, 5), List.of(), List.of(0), true, ""));
    assertThat(place(3, List.of(0, 2, 5)).pinned()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"1, 2, 1", "1, 4, 1", "1, 8, 2", "4, 8, 2", "4, 32, 8", "4, 4, 1"})
  void theBackendsLoopsFollowTheFreeCores(int serverCores, int cpus, int loops) {
    assertThat(place(serverCores, cpus).backendLoops()).isEqualTo(loops);
  }
}
