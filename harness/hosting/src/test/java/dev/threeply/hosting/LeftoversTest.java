package dev.threeply.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.serve.Jvm;
import dev.threeply.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class LeftoversTest {
  @TempDir Path temporary;

  /** A harness that has launched an engine with its backend, and a peer of several processes. */
  static final class Harness {
    static void main(String[] args) throws Exception {
      Host host = Host.local();
      host.launch(
          LaunchRequest.of(host.serverNamed("event-loop"))
              .needs(LaunchRequest.Need.BACKEND)
              .build());
      host.launch(LaunchRequest.of(host.serverNamed("nginx")).build());
      System.out.println("launched");
      System.in.read();
    }
  }

  private Process harness() throws IOException {
    Programs.find("nginx");
    var command =
        new ProcessBuilder(
            Jvm.plain()
                .withOptions(List.of("-Dthreeply.home=" + Installation.home()))
                .command(Harness.class));
    command.environment().put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + temporary);
    Process harness = command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    assertThat(harness.inputReader(UTF_8).readLine()).isEqualTo("launched");
    return harness;
  }

  @Test
  void killingTheHarnessLeavesNoProcessAndNoFile() throws IOException {
    Process harness = harness();
    List<ProcessHandle> all = Processes.tree(harness.pid());
    harness.destroyForcibly();
    assertThat(all).hasSizeGreaterThanOrEqualTo(6);
    Processes.awaitGone(all);
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void killingTheSupervisorItselfLeavesNoProcess() throws IOException {
    Process harness = harness();
    try {
      ProcessHandle supervisor = harness.children().findFirst().orElseThrow();
      List<ProcessHandle> all = Processes.tree(supervisor.pid());
      supervisor.destroyForcibly();
      assertThat(all).hasSizeGreaterThanOrEqualTo(5);
      Processes.awaitGone(all);
    } finally {
      harness.destroyForcibly();
    }
  }
}
