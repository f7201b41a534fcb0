package dev.threeply.loop;

import static java.util.Objects.requireNonNull;

import dev.threeply.api.Activity;
import dev.threeply.api.Call;
import dev.threeply.api.Task;
import dev.threeply.core.Cancellation;
import dev.threeply.core.Outcomes;
import dev.threeply.core.ParallelResults;
import dev.threeply.core.SocketWait;
import dev.threeply.core.TaskInterpreter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Performs a task without blocking: it starts each wait, returns to the loop, and is called back.
 * Compare it with the thread engines' {@code BlockingRunner}.
 */
final class NonBlockingRunner {
  /** Waits that may end at once, one after another, before other connections get a turn. */
  private static final int TURN = 32;

  private final LoopContext scope;
  private final TaskInterpreter steps;
  private final Consumer<Task.Outcome<?>> whenEnded;
  private boolean advancing;
  private Task.@Nullable Outcome<?> endedAtOnce;

  private NonBlockingRunner(LoopContext scope, Consumer<Task.Outcome<?>> whenEnded) {
    this.scope = scope;
    this.steps = new TaskInterpreter(scope.resources());
    this.whenEnded = whenEnded;
  }

  static void perform(Task<?> task, LoopContext scope, Consumer<Task.Outcome<?>> whenEnded) {
    new NonBlockingRunner(scope, whenEnded).advance(task);
  }

  /** The thread leaves here at once. When the wait is over, someone calls {@link #resume}. */
  private void begin(Task.Wait<?> wait) throws Exception {
    scope.cancellation().throwIfCancelled();
    switch (wait) {
      case Task.Io<?> io -> useSocket((SocketWait<?>) io);
      case Task.Sleep(Duration duration) -> sleep(duration);
      case Task.Fetch(Call call) ->
          perform(scope.upstreams().fetch(call, scope.resources()), scope, this::resume);
      case Task.Blocking<?> blocking -> WorkerJob.submit(blocking.code(), scope, this::resume);
      case Task.Stage<?> stage -> join(stage);
      case Task.All<?> all -> inParallel(all.tasks());
      case Task.Timeout<?> timeout -> within(timeout.limit(), timeout.task());
    }
  }

  private void advance(Task<?> from) {
    Task<?> task = from;
    for (int waits = 0; waits < TURN; waits++) {
      task = steps.advance(task);
      if (!(task instanceof Task.Wait<?> wait)) {
        whenEnded.accept((Task.Outcome<?>) task);
        scope.trace().mark(Activity.LEAVE);
        return;
      }
      task = beginOrEnd(wait);
      if (task == null) {
        scope.trace().mark(Activity.LEAVE);
        return;
      }
    }
    Task<?> rest = task;
    scope.trace().mark(Activity.LEAVE);
    scope.loop().execute(() -> advance(rest));
  }

  /** Begins a wait. If it ends at once, its outcome is returned here, so the stack stays flat. */
  private Task.@Nullable Outcome<?> beginOrEnd(Task.Wait<?> wait) {
    advancing = true;
    try {
      begin(wait);
    } catch (Throwable failure) {
      resume(new Task.Failed<>(failure));
    }
    advancing = false;
    Task.Outcome<?> outcome = endedAtOnce;
    endedAtOnce = null;
    return outcome;
  }

  private void resume(Task.Outcome<?> result) {
    scope.trace().mark(Activity.PROCESS);
    Task.Outcome<?> outcome = scope.cancellation().endWait(result);
    if (advancing) {
      endedAtOnce = outcome;
    } else {
      advance(outcome);
    }
  }

  private void useSocket(SocketWait<?> wait) throws IOException {
    scope.trace().using(wait);
    Object result = wait.attempt().run();
    if (result != null) {
      wait.socket().endWait();
      resume(new Task.Done<>(result));
    } else {
      wait.socket().beginWait(wait.operation(), wait.timeout());
      retryWhenReady(wait);
      scope.cancellation().beginWait(wait.socket()::abort);
    }
  }

  private void retryWhenReady(SocketWait<?> wait) {
    scope.trace().mark(Activity.LEAVE);
    requireNonNull(wait.socket().watch()).whenReady(wait.operation(), () -> retry(wait));
  }

  private void retry(SocketWait<?> wait) {
    scope.trace().using(wait);
    Task.Outcome<?> outcome;
    try {
      Object result = wait.attempt().run();
      if (result == null) {
        retryWhenReady(wait);
        return;
      }
      outcome = new Task.Done<>(result);
    } catch (Throwable failure) {
      outcome = new Task.Failed<>(failure);
    }
    wait.socket().endWait();
    resume(outcome);
  }

  private void sleep(Duration duration) {
    Timers.Timer timer = scope.loop().after(duration, () -> resume(new Task.Done<>(duration)));
    whenCancelled(timer::cancel);
  }

  private void join(Task.Stage<?> stage) throws Exception {
    var over = new AtomicBoolean();
    Consumer<Task.Outcome<?>> end =
        outcome -> {
          if (over.getAndSet(true)) {
            Outcomes.discard(outcome);
          } else {
            resume(outcome);
          }
        };
    Outcomes.whenEnded(stage, outcome -> scope.loop().execute(() -> end.accept(outcome)));
    whenCancelled(() -> !over.getAndSet(true));
  }

  /** A cancellation fails the wait, if {@code withdraw} finds that it hasn't ended meanwhile. */
  private void whenCancelled(BooleanSupplier withdraw) {
    Consumer<Exception> fail =
        cause -> {
          if (withdraw.getAsBoolean()) {
            resume(new Task.Failed<>(cause));
          }
        };
    scope.cancellation().beginWait(cause -> scope.loop().execute(() -> fail.accept(cause)));
  }

  /** All are in flight at once, and none needs a thread. */
  private void inParallel(List<? extends Task<?>> tasks) {
    var gathering = new ParallelResults(tasks.size(), this::resume);
    scope.cancellation().beginWait(gathering::cancel);
    for (int i = 0; i < tasks.size(); i++) {
      int index = i;
      LoopContext branch = scope.cancelledBy(gathering.cancellation(index));
      perform(tasks.get(index), branch, outcome -> gathering.ended(index, outcome));
    }
  }

  private void within(Duration limit, Task<?> task) {
    var inner = new Cancellation();
    scope.cancellation().beginWait(inner::cancel);
    Timers.Timer alarm = scope.loop().after(limit, () -> inner.cancelAfterTimeout(limit));
    perform(
        task,
        scope.cancelledBy(inner),
        outcome -> {
          alarm.cancel();
          resume(outcome);
        });
  }
}
