package dev.threeply.generator.accounting;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.threeply.generator.plan.Plan;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a run that is being measured. Throughput counts the good responses that end in it.
 * Latency and outcomes cover the requests that start in it, each followed to its end.
 */
public final class Window {
  private final Plan plan;
  private final List<WindowTracker> trackers;
  private final CompletableFuture<?> closed;
  private final CompletableFuture<?> ended;
  private @Nullable WindowSummary summary;

  public Window(Plan plan, List<WindowTracker> trackers) {
    this.plan = plan;
    this.trackers = trackers;
    this.closed = all(trackers.stream().map(tracker -> tracker.closed));
    this.ended =
        CompletableFuture.anyOf(closed, all(trackers.stream().map(tracker -> tracker.ended)));
  }

  /** Waits until the window's time is over. Its last requests may still be on their way. */
  public void awaitEnd() throws InterruptedException {
    await(ended);
  }

  /** Waits up to {@code timeout}, and returns whether the window's time is over. */
  public boolean awaitEnd(Duration timeout) throws InterruptedException {
    return await(ended, timeout);
  }

  /** Returns the CPU time that the generator spent polling. Call it after the window has ended. */
  public Duration polled() {
    return Duration.ofNanos(trackers.stream().mapToLong(tracker -> tracker.polledNanos).sum());
  }

  /** Waits up to {@code timeout}, and returns whether {@link #summary} is ready. */
  public boolean awaitSummary(Duration timeout) throws InterruptedException {
    return await(closed, timeout);
  }

  /** Waits until every request that started in the window has ended or timed out. */
  public synchronized WindowSummary summary() throws InterruptedException {
    await(closed);
    if (summary == null) {
      summary = WindowSummary.of(plan, trackers);
    }
    return summary;
  }

  public static CompletableFuture<?> all(Stream<CompletableFuture<?>> steps) {
    return CompletableFuture.allOf(steps.toArray(CompletableFuture<?>[]::new));
  }

  public static boolean await(CompletableFuture<?> step, Duration timeout)
      throws InterruptedException {
    await(step.copy().completeOnTimeout(null, timeout.toNanos(), NANOSECONDS));
    return step.isDone();
  }

  public static void await(Future<?> step) throws InterruptedException {
    try {
      step.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("the load generator failed", e.getCause());
    }
  }
}
