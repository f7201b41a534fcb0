package dev.threeply.generator;

import dev.threeply.generator.accounting.RunCounters;
import dev.threeply.generator.transport.Clock;
import java.util.Locale;
import java.util.function.Consumer;

/** Reports a run's progress, one line at a time. */
final class ProgressTicker {
  private final LoadRun run;
  private final Consumer<String> progress;
  private final long startedAt = Clock.now();
  private long lastTime = startedAt;
  private long lastOk;

  ProgressTicker(LoadRun run, Consumer<String> progress) {
    this.run = run;
    this.progress = progress;
  }

  void report(String phase) {
    RunCounters counters = run.counters();
    long now = Clock.now();
    long failed = counters.errors() + counters.timeouts();
    progress.accept(
        String.format(
            Locale.ROOT,
            "%4.0f s  %-10s %,9.0f ok/s  %,d ok, %,d failed, %,d in flight",
            (now - startedAt) / 1e9,
            phase,
            1e9 * (counters.ok() - lastOk) / (now - lastTime),
            counters.ok(),
            failed,
            counters.started() - counters.ok() - failed));
    lastTime = now;
    lastOk = counters.ok();
  }
}
