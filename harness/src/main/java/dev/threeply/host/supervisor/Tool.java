package dev.threeply.host.supervisor;

import java.io.IOException;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.Set;

/** A short command that has run: its exit status, or none if it overran, and what it printed. */
record Tool(OptionalInt status, String output) {
  static Tool run(Children children, ProcessBuilder command, Duration deadline)
      throws IOException, InterruptedException {
    Leashed process = children.start(command, Set.of());
    OptionalInt status;
    try {
      process.waitFor(deadline);
      status = process.exitStatus();
    } finally {
      process.stop(Duration.ZERO);
    }
    return new Tool(status, process.log().finalText());
  }

  boolean succeeded() {
    return status.equals(OptionalInt.of(0));
  }
}
