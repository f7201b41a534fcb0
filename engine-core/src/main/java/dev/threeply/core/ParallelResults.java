package dev.threeply.core;

import dev.threeply.api.Task;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state of one {@link Task.All}: results in order, or the first failure. */
public final class ParallelResults {
  private final List<Cancellation> branches;
  private final Object[] results;
  private final Consumer<Task.Outcome<?>> whenAllEnded;
  private final AtomicInteger running;
  private final AtomicReference<Task.@Nullable Outcome<?>> firstFailure = new AtomicReference<>();

  public ParallelResults(int size, Consumer<Task.Outcome<?>> whenAllEnded) {
    this.branches = Stream.generate(Cancellation::new).limit(size).toList();
    this.results = new Object[size];
    this.whenAllEnded = whenAllEnded;
    this.running = new AtomicInteger(size);
  }

  public Cancellation cancellation(int branch) {
    return branches.get(branch);
  }

  public void cancel(Exception cause) {
    branches.forEach(branch -> branch.cancel(cause));
  }

  /** Even after a failure every branch is waited for, so that none outlives its request. */
  public void ended(int branch, Task.Outcome<?> outcome) {
    if (outcome instanceof Task.Done<?> done) {
      results[branch] = done.value();
    } else if (firstFailure.compareAndSet(null, outcome)) {
      branches.forEach(Cancellation::cancelForSibling);
    }
    if (running.decrementAndGet() == 0) {
      Task.Outcome<?> failure = firstFailure.get();
      whenAllEnded.accept(failure != null ? failure : new Task.Done<>(List.of(results)));
    }
  }
}
