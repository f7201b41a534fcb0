package dev.threeply.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.threeply.generator.LoadRun;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Makes Ctrl-C stop a run, and keeps the JVM alive until the command has reported. */
final class LoadInterruption implements AutoCloseable {
  private static final Duration TIME_TO_REPORT = Duration.ofSeconds(20);

  private final CompletableFuture<Boolean> reported = new CompletableFuture<>();
  private final Thread hook;

  LoadInterruption(LoadRun run) {
    hook =
        new Thread(
            () -> {
              run.stop();
              reported.completeOnTimeout(false, TIME_TO_REPORT.toSeconds(), SECONDS).join();
            });
    Runtime.getRuntime().addShutdownHook(hook);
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
