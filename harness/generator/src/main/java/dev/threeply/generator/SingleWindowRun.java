package dev.threeply.generator;

import dev.threeply.generator.accounting.RunResult;
import dev.threeply.generator.accounting.Window;
import dev.threeply.generator.accounting.WindowLimit;
import dev.threeply.generator.accounting.WindowSampler;
import dev.threeply.generator.accounting.WindowSummary;
import dev.threeply.generator.transport.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * A whole measurement with one window: connect, warm up, measure, and wait for the last requests.
 *
 * @param pid of a local server to sample
 */
public record SingleWindowRun(Duration warmup, WindowLimit limit, OptionalLong pid) {
  private static final Duration TICK = Duration.ofSeconds(1);
  private static final Duration SHORTEST_REPORTED = Duration.ofMillis(100);

  public SingleWindowRun withoutWarmUp() {
    return new SingleWindowRun(Duration.ZERO, limit, pid);
  }

  /**
   * Measures runs side by side, and reports the progress of the first. It ends early, with what it
   * has, when another thread stops them.
   */
  public RunResult measure(List<LoadRun> runs, Consumer<String> progress)
      throws InterruptedException {
    for (LoadRun run : runs) {
      run.awaitConnections();
    }
    ProgressTicker ticker = new ProgressTicker(runs.getFirst(), progress);
    warmUp(runs, ticker);
    WindowSampler sampler = new WindowSampler(pid);
    Instant startedAt = Instant.now();
    List<Window> windows = runs.stream().map(run -> run.lastWindow(limit)).toList();
    while (!windows.getFirst().awaitEnd(TICK)) {
      sampler.sample();
      ticker.report("measuring");
    }
    sampler.sample();
    List<WindowSummary> summaries = new ArrayList<>();
    for (Window window : windows) {
      while (!window.awaitSummary(TICK)) {
        ticker.report("finishing");
      }
      summaries.add(window.summary());
    }
    return RunResult.of(summaries, startedAt, sampler);
  }

  private void warmUp(List<LoadRun> runs, ProgressTicker ticker) throws InterruptedException {
    long end = Clock.now() + warmup.toNanos();
    while (Clock.now() < end) {
      Duration step = Duration.ofNanos(Math.clamp(end - Clock.now(), 1, TICK.toNanos()));
      // Nobody reads these windows. They let the JIT compile the counting code before the real one.
      runs.forEach(run -> run.window(step));
      if (runs.getFirst().awaitStop(step)) {
        return;
      }
      if (step.compareTo(SHORTEST_REPORTED) > 0) {
        ticker.report("warming up");
      }
    }
  }
}
