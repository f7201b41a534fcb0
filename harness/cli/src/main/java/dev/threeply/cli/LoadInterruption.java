package dev.threeply.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.threeply.generator.LoadRun;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Makes Ctrl-C stop the runs, and keeps the JVM alive until the command has reported. */
final class LoadInterruption implements AutoCloseable {
  private static final Duration TIME_TO_REPORT = Duration.ofSeconds(20);

  private final CompletableFuture<Boolean> reported = new CompletableFuture<>();
  private final Thread hook = new Thread(this::interrupt);
  private List<LoadRun> runs = List.of();
  private boolean interrupted;

  LoadInterruption() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Names the runs that are going now. If Ctrl-C has come already, they stop at once. */
  synchronized void watch(List<LoadRun> current) {
    runs = List.copyOf(current);
    if (interrupted) {
      runs.forEach(LoadRun::stop);
    }
  }

  synchronized boolean hasHappened() {
    return interrupted;
  }

  private void interrupt() {
    synchronized (this) {
      interrupted = true;
      runs.forEach(LoadRun::stop);
    }
    reported.completeOnTimeout(false, TIME_TO_REPORT.toSeconds(), SECONDS).join();
  }

  @Override
  public void close() {
    reported.complete(true);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is already running, and returns now that the report is out.
    }
  }
}
