package dev.threeply.hosting.supervisor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.threeply.hosting.CappedLog;
import dev.threeply.hosting.Executables;
import dev.threeply.machine.ProcessStat;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A process in a group of its own, beside a watchdog shell that kills the group when a pipe from
 * here closes. The kernel closes that pipe however this process ends, so the program needn't
 * cooperate.
 */
final class ProcessGroup {
  /**
   * The waiting shell is forked twice, so that it isn't among the program's measured descendants.
   */
  private static final String WATCHDOG =
      """
      exec 3<&0 </dev/null
      ( (trap '' HUP INT TERM; read -r _ <&3; kill -s KILL -- -$$ || kill -s KILL $$) >/dev/null 2>&1 & )
      exec "$@" 3<&-
      """;

  private static final Duration TIME_TO_DIE = Duration.ofSeconds(10);

  private final Process process;
  private final CappedLog log;
  private final Consumer<ProcessGroup> whenEnded;

  ProcessGroup(ProcessBuilder program, Set<String> awaited, Consumer<ProcessGroup> whenEnded)
      throws IOException {
    this.whenEnded = whenEnded;
    process = program.command(withWatchdog(program.command())).redirectErrorStream(true).start();
    log = new CappedLog(process.getInputStream(), awaited);
  }

  private static List<String> withWatchdog(List<String> command) {
    if (Executables.find("sh").isEmpty()) {
      return command;
    }
    Stream<String> shell = Stream.of("sh", "-c", WATCHDOG, "threeply");
    return Executables.inOwnSession(Stream.concat(shell, command.stream()).toList());
  }

  long pid() {
    return process.pid();
  }

  /** The process and its descendants, as they are now. */
  List<ProcessHandle> tree() {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
  }

  CappedLog log() {
    return log;
  }

  boolean isRunning() {
    return ProcessStat.isRunning(process.toHandle());
  }

  /** Empty while it runs. */
  OptionalInt exitStatus() {
    return process.isAlive() ? OptionalInt.empty() : OptionalInt.of(process.exitValue());
  }

  /** Whether it ended in this time. */
  boolean waitFor(Duration limit) throws InterruptedException {
    return process.waitFor(limit);
  }

  /** Asks it to end, and after {@code grace} kills whatever is left of its tree. */
  void stop(Duration grace) {
    List<ProcessHandle> tree = tree();
    process.toHandle().destroy();
    awaitExit(grace);
    Stream.concat(tree.stream(), tree().stream()).forEach(ProcessHandle::destroyForcibly);
    // The JDK closes the pipe of a process that has ended, which wakes the watchdog.
    awaitExit(TIME_TO_DIE);
    whenEnded.accept(this);
  }

  /** This ignores interrupts, which come just when everything must be stopped. */
  private void awaitExit(Duration limit) {
    process.onExit().completeOnTimeout(process, limit.toMillis(), MILLISECONDS).join();
  }
}
