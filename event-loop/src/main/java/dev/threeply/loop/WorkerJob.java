package dev.threeply.loop;

import dev.threeply.api.Activity;
import dev.threeply.api.HttpException;
import dev.threeply.api.Runner;
import dev.threeply.api.Task;
import dev.threeply.core.Outcomes;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Blocking code on its way to a worker thread, and its outcome on the way back to the loop. */
final class WorkerJob extends Runner implements Runnable {
  private final Callable<?> code;
  private final LoopContext scope;
  private final Consumer<Task.Outcome<?>> whenEnded;

  /** Taken by the worker, or by a cancellation that finds the job still in the queue. */
  private final AtomicBoolean taken = new AtomicBoolean();

  private WorkerJob(Callable<?> code, LoopContext scope, Consumer<Task.Outcome<?>> whenEnded) {
    this.code = code;
    this.scope = scope;
    this.whenEnded = whenEnded;
  }

  static void submit(Callable<?> code, LoopContext scope, Consumer<Task.Outcome<?>> whenEnded) {
    var job = new WorkerJob(code, scope, whenEnded);
    scope.trace().mark(Activity.QUEUE);
    try {
      scope.workers().execute(job);
    } catch (RejectedExecutionException full) {
      throw new HttpException(503, "too much blocking work is waiting for a worker", full);
    }
    scope.cancellation().beginWait(job::withdraw);
  }

  private void withdraw(Exception cause) {
    if (!taken.getAndSet(true)) {
      end(new Task.Failed<>(cause));
    }
  }

  @Override
  public void run() {
    if (!taken.getAndSet(true)) {
      scope.trace().mark(Activity.BLOCKING_CODE);
      Task.Outcome<?> outcome = Outcomes.of(() -> run(code));
      scope.trace().mark(Activity.LEAVE);
      end(outcome);
    }
  }

  private void end(Task.Outcome<?> outcome) {
    scope.loop().execute(() -> whenEnded.accept(outcome));
  }

  /**
   * An await. The loop performs the task while this worker waits, and blocking code inside it comes
   * back to this same worker: if it queued again, four awaiting workers would deadlock their pool.
   */
  @Override
  @SuppressWarnings("unchecked") // the outcome is the task's own
  protected <T> T perform(Task<T> task) throws Exception {
    var mailbox = new LinkedBlockingQueue<Runnable>();
    var ended = new CompletableFuture<Task.Outcome<?>>();
    LoopContext awaiting = scope.blockingOn(mailbox::add);
    Consumer<Task.Outcome<?>> deliver = outcome -> mailbox.add(() -> ended.complete(outcome));
    scope.loop().execute(() -> NonBlockingRunner.perform(task, awaiting, deliver));
    while (!ended.isDone()) {
      scope.trace().mark(Activity.WAIT);
      mailbox.take().run();
    }
    scope.trace().mark(Activity.BLOCKING_CODE);
    return ((Task.Outcome<T>) ended.resultNow()).get();
  }
}
