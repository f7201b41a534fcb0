package dev.threeply.core;

import static java.util.Objects.requireNonNull;

import dev.threeply.api.Task;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns a result or an exception into a {@link Task.Outcome}. */
public final class Outcomes {
  private Outcomes() {}

  public static <T> Task.Outcome<T> of(Callable<T> code) {
    try {
      return new Task.Done<>(code.call());
    } catch (Throwable failure) {
      return failed(failure);
    }
  }

  /** The outcome of code that has thrown. */
  public static <T> Task.Outcome<T> failed(Throwable failure) {
    OutOfMemory.report(failure);
    return new Task.Failed<>(failure);
  }

  /** Starts a stage, and tells the listener how it ends, on whichever thread ends it. */
  public static void whenEnded(Task.Stage<?> stage, Consumer<Task.Outcome<?>> listener)
      throws Exception {
    var _ =
        stage.start().call().whenComplete((value, failure) -> listener.accept(of(value, failure)));
  }

  private static Task.Outcome<?> of(@Nullable Object value, @Nullable Throwable failure) {
    if (failure == null) {
      return of(() -> requireNonNull(value, "the stage gave null: use thenApply to give a value"));
    }
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : null;
    return failed(cause == null ? failure : cause);
  }

  /** Closes a result that nobody waits for any more. */
  public static void discard(Task.Outcome<?> late) {
    if (late instanceof Task.Done<?>(AutoCloseable resource)) {
      RequestResources.closeQuietly(resource);
    }
  }
}
