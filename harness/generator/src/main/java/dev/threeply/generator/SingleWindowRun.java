package dev.threeply.generator;

import dev.threeply.formats.input.BadInput;
import dev.threeply.generator.accounting.RunResult;
import dev.threeply.generator.accounting.Window;
import dev.threeply.generator.accounting.WindowLimit;
import dev.threeply.generator.accounting.WindowSampler;
import dev.threeply.generator.transport.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * A whole run with one window: connect, warm up, measure, and wait for the last requests.
 *
 * @param pid of a local server to sample
 */
public record SingleWindowRun(Duration warmup, WindowLimit limit, OptionalLong pid) {
  private static final Duration TICK = Duration.ofSeconds(1);
  private static final Duration SHORTEST_REPORTED = Duration.ofMillis(100);

  public SingleWindowRun {
    if (pid.isPresent() && (pid.getAsLong() < 1 || ProcessHandle.of(pid.getAsLong()).isEmpty())) {
      throw new BadInput("there is no process " + pid.getAsLong() + ": give the server's own id");
    }
  }

  /** Ends early, with what it has, when another thread closes the run. */
  public RunResult measure(LoadRun run, Consumer<String> progress) throws InterruptedException {
    run.awaitConnections();
    ProgressTicker ticker = new ProgressTicker(run, progress);
    warmUp(run, ticker);
    WindowSampler sampler = new WindowSampler(pid);
    Instant startedAt = Instant.now();
    Window window = run.lastWindow(limit);
    while (!window.awaitEnd(TICK)) {
      sampler.sample();
      ticker.report("measuring");
    }
    sampler.sample();
    while (!window.awaitSummary(TICK)) {
      ticker.report("finishing");
    }
    return new RunResult(window.summary(), startedAt, sampler.stealPercent(), sampler.server());
  }

  private void warmUp(LoadRun run, ProgressTicker ticker) throws InterruptedException {
    long end = Clock.now() + warmup.toNanos();
    while (Clock.now() < end) {
      Duration step = Duration.ofNanos(Math.clamp(end - Clock.now(), 1, TICK.toNanos()));
      // Nobody reads this window. It lets the JIT compile the counting code before the real one.
      run.window(step);
      if (run.awaitStop(step)) {
        return;
      }
      if (step.compareTo(SHORTEST_REPORTED) > 0) {
        ticker.report("warming up");
      }
    }
  }
}
