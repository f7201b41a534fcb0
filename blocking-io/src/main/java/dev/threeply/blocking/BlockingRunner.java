package dev.threeply.blocking;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.threeply.api.Activity;
import dev.threeply.api.Call;
import dev.threeply.api.Runner;
import dev.threeply.api.Task;
import dev.threeply.core.Cancellation;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.Outcomes;
import dev.threeply.core.ParallelResults;
import dev.threeply.core.SocketWait;
import dev.threeply.core.TaskInterpreter;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;

/** Performs a task by blocking. Compare it with the event loop's {@code NonBlockingRunner}. */
public final class BlockingRunner extends Runner {
  private final RunnerFactory shared;
  private final ClientConnection client;
  private final Cancellation cancellation;

  BlockingRunner(RunnerFactory shared, ClientConnection client, Cancellation cancellation) {
    this.shared = shared;
    this.client = client;
    this.cancellation = cancellation;
  }

  @Override
  @SuppressWarnings("unchecked") // the last outcome is the task's own
  public <T> T perform(Task<T> task) throws Exception {
    var steps = new TaskInterpreter(client.resources());
    Task<?> next = steps.advance(task);
    while (next instanceof Task.Wait<?> wait) {
      client.trace().blocking(wait);
      Task.Outcome<?> outcome = cancellation.endWait(Outcomes.of(() -> block(wait)));
      client.trace().unblocked(wait);
      next = steps.advance(outcome);
    }
    return ((Task.Outcome<T>) next).get();
  }

  /** The thread stays in here until the wait is over. */
  private Object block(Task.Wait<?> wait) throws Exception {
    cancellation.throwIfCancelled();
    return switch (wait) {
      case Task.Io<?> io -> useSocket((SocketWait<?>) io);
      case Task.Sleep(Duration duration) -> sleep(duration);
      case Task.Fetch(Call call) -> perform(shared.upstreams().fetch(call, client.resources()));
      case Task.Blocking<?> blocking -> run(blocking.code());
      case Task.Stage<?> stage -> join(stage);
      case Task.All<?> all -> inParallel(all.tasks());
      case Task.Timeout<?> timeout -> within(timeout.limit(), timeout.task());
    };
  }

  private Object useSocket(SocketWait<?> wait) throws IOException {
    wait.socket().beginWait(wait.operation(), wait.timeout());
    cancellation.beginWait(wait.socket()::abort);
    return BlockingSockets.finish(wait);
  }

  /** {@code Thread.sleep}, except that it ends without an interrupt, which would close sockets. */
  private Duration sleep(Duration duration) throws InterruptedException {
    var cancelled = new CountDownLatch(1);
    cancellation.beginWait(_ -> cancelled.countDown());
    var _ = cancelled.await(NANOSECONDS.convert(duration), NANOSECONDS);
    return duration;
  }

  private Object join(Task.Stage<?> stage) throws Exception {
    var ended = new CompletableFuture<Task.Outcome<?>>();
    cancellation.beginWait(cause -> ended.complete(new Task.Failed<>(cause)));
    Outcomes.whenEnded(
        stage,
        outcome -> {
          if (!ended.complete(outcome)) {
            Outcomes.discard(outcome);
          }
        });
    return ended.join().get();
  }

  /** One more thread for each task. Those for which there is none run on this one, in turn. */
  private Object inParallel(List<? extends Task<?>> tasks) throws Exception {
    var ended = new CompletableFuture<Task.Outcome<?>>();
    var gathering = new ParallelResults(tasks.size(), ended::complete);
    cancellation.beginWait(gathering::cancel);
    var leftOver = new ArrayList<Runnable>();
    for (int i = 0; i < tasks.size(); i++) {
      int index = i;
      var runner = new BlockingRunner(shared, client, gathering.cancellation(index));
      Runnable branch =
          () -> {
            Task.Outcome<?> outcome = Outcomes.of(() -> runner.perform(tasks.get(index)));
            client.trace().mark(Activity.LEAVE);
            gathering.ended(index, outcome);
          };
      try {
        shared.branches().execute(branch);
      } catch (RejectedExecutionException | OutOfMemoryError _) {
        leftOver.add(branch);
      }
    }
    leftOver.forEach(Runnable::run);
    client.trace().mark(Activity.WAIT);
    return ended.join().get();
  }

  private Object within(Duration limit, Task<?> task) throws Exception {
    var inner = new Cancellation();
    cancellation.beginWait(inner::cancel);
    Future<?> alarm = shared.listener().after(limit, () -> inner.cancelAfterTimeout(limit));
    try {
      return new BlockingRunner(shared, client, inner).perform(task);
    } finally {
      alarm.cancel(false);
    }
  }
}
