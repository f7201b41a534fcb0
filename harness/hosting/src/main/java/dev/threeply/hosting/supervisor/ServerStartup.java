package dev.threeply.hosting.supervisor;

import dev.threeply.formats.input.Durations;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.machine.ProcessTree;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Starts a server's process, and waits until it is ready for load. */
record ServerStartup(ProcessGroups processGroups, Ports ports, Duration deadline) {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration QUIET = Duration.ofMillis(150);
  private static final int MOST_QUIET_CHECKS = 40;

  /** After a failure, nothing of the process is left. */
  ProcessGroup run(StartCommand command, int port)
      throws ServerFailed, IOException, InterruptedException {
    String readyLine = command.readyLine();
    ProcessGroup process =
        processGroups.start(command.process(), readyLine == null ? Set.of() : Set.of(readyLine));
    try {
      if (readyLine == null) {
        await(process, () -> ports.listens(port), port);
        awaitWorkers(process);
      } else {
        await(process, () -> process.log().saw(readyLine), port);
      }
      return process;
    } catch (Throwable e) {
      process.stop(Duration.ZERO);
      throw e;
    }
  }

  private void await(ProcessGroup process, BooleanSupplier ready, int port)
      throws ServerFailed, InterruptedException {
    long end = System.nanoTime() + deadline.toNanos();
    while (!ready.getAsBoolean()) {
      pause(process, POLL);
      if (System.nanoTime() - end > 0) {
        throw FailureMessages.of(
            "hung: not listening on %s after %s, so it was killed"
                .formatted(ports.authority(port), Durations.format(deadline)),
            process.log().text());
      }
    }
  }

  /** Waits until no more threads appear. Apache starts its workers only after it listens. */
  private static void awaitWorkers(ProcessGroup process) throws ServerFailed, InterruptedException {
    for (int check = 0; check < MOST_QUIET_CHECKS; check++) {
      int before = threads(process);
      pause(process, QUIET);
      if (threads(process) <= before) {
        return;
      }
    }
  }

  private static int threads(ProcessGroup process) {
    return ProcessTree.sample(process.pid()).map(use -> use.threads()).orElse(0);
  }

  private static void pause(ProcessGroup process, Duration time)
      throws ServerFailed, InterruptedException {
    if (process.waitFor(time)) {
      throw FailureMessages.atStart(process);
    }
  }
}
