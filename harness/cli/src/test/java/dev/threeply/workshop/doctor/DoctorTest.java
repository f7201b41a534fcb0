package dev.threeply.workshop.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.machine.CoreUse;
import dev.threeply.testing.CommandRun;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoctorTest {
  @Test
  void itLooksAtEverything() {
    assertThat(CommandRun.of("doctor").out())
        .contains(
            "JDK",
            "cores",
            "descriptors",
            "ports",
            "threads",
            "pinning",
            "fonts",
            "noise",
            "nginx",
            "netty");
  }

  @ParameterizedTest
  @CsvSource({"256, FIX", "10240, NOTE", "20000, OK"})
  void aLowLimitComesWithItsRemedy(long limit, Diagnosis.State state) {
    Diagnosis diagnosis = Doctor.limit("descriptors", OptionalLong.of(limit), "Raise it.");

    assertThat(diagnosis.state()).isEqualTo(state);
    assertThat(diagnosis.remedy().endsWith("Raise it.")).isEqualTo(state != Diagnosis.State.OK);
  }

  @ParameterizedTest
  @CsvSource({"2, 0, OK", "2, 6, NOTE", "70, 0, FIX"})
  void noiseIsOtherWorkOrSteal(int busy, int steal, Diagnosis.State state) {
    var use =
        new CoreUse(
            Duration.ofSeconds(busy),
            Duration.ZERO,
            Duration.ofSeconds(steal),
            Duration.ofSeconds(100));

    assertThat(Doctor.noise(Optional.of(use)).state()).isEqualTo(state);
  }

  @Test
  void whatNeedsLinuxIsOnlyANoteElsewhere() {
    assertThat(
            List.of(
                Doctor.noise(Optional.empty()),
                Doctor.pinning(false),
                Doctor.limit("ports", OptionalLong.empty(), "")))
        .allMatch(diagnosis -> diagnosis.state() == Diagnosis.State.NOTE);
  }
}
