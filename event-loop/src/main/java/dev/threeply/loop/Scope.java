package dev.threeply.loop;

import dev.threeply.core.Cancellation;
import dev.threeply.core.Resources;
import dev.threeply.core.Upstreams;
import java.util.concurrent.Executor;

/**
 * Where a task is performed, and for whom.
 *
 * @param workers runs blocking code: the worker pool, or the one worker that awaits this task
 */
record Scope(
    EventLoop loop,
    Upstreams upstreams,
    Executor workers,
    Resources resources,
    Cancellation cancellation) {

  Scope cancelledBy(Cancellation other) {
    return new Scope(loop, upstreams, workers, resources, other);
  }

  Scope blockingOn(Executor worker) {
    return new Scope(loop, upstreams, worker, resources, cancellation);
  }
}
