package dev.threeply.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.compare.scenario.Scenario.Length;
import dev.threeply.compare.schedule.RunOptions;
import dev.threeply.compare.schedule.TrialLimit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunFolderTest {
  @Test
  void aRunsOptionsAreReadBackAsTheyWereSaved(@TempDir Path folder) throws IOException {
    var options =
        new RunOptions(
            List.of("hello"),
            List.of("event-loop"),
            List.of(),
            Length.QUICK,
            new TrialLimit(null, 60L),
            2,
            "main",
            true);
    RunFolder.fresh(Optional.of(folder), options).saveOptions(Map.of());

    assertThat(RunFolder.begun(folder).options()).isEqualTo(options);
  }
}
