package dev.threeply.api;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;

/** An engine's way to perform a task for blocking code. Handlers call {@link Task#await}. */
public abstract class Runner {
  private static final ScopedValue<Runner> CURRENT = ScopedValue.newInstance();

  /** Applies wherever awaiting is forbidden: outside blocking code, and in a task's steps. */
  private static final Runner NONE =
      new Runner() {
        @Override
        protected <T> T perform(Task<T> task) {
          throw new IllegalStateException(
              "await() works only directly inside Handler.blocking or Task.blocking, on any engine: in a plain"
                  + " handler chain with then() or map(), and in place of your own threads use Task.all");
        }
      };

  /** Blocks until the task ends. */
  protected abstract <T> T perform(Task<T> task) throws Exception;

  /** Runs blocking code, whose awaits come back to this runner. */
  public final <T> T run(Callable<T> code) throws Exception {
    T result = ScopedValue.where(CURRENT, this).call(code::call);
    return requireNonNull(result, "blocking code returned null");
  }

  static Runner current() {
    return CURRENT.orElse(NONE);
  }

  final <T> T await(Task<T> task) throws Exception {
    return ScopedValue.where(CURRENT, NONE).call(() -> perform(task));
  }
}
