package dev.threeply.hosting.supervisor;

import java.io.IOException;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.Set;

/** A short command that has run: its exit status, or none if it overran, and what it printed. */
record CommandResult(OptionalInt status, String output) {
  static CommandResult run(ProcessGroups processGroups, ProcessBuilder command, Duration deadline)
      throws IOException, InterruptedException {
    ProcessGroup process = processGroups.start(command, Set.of());
    OptionalInt status;
    try {
      process.waitFor(deadline);
      status = process.exitStatus();
    } finally {
      process.stop(Duration.ZERO);
    }
    return new CommandResult(status, process.log().finalText());
  }

  boolean succeeded() {
    return status.equals(OptionalInt.of(0));
  }
}
