package dev.threeply.loop;

import dev.threeply.core.Cancellation;
import dev.threeply.core.Client;
import dev.threeply.core.Resources;
import dev.threeply.core.Trace;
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
    Client client,
    Cancellation cancellation) {
  Resources resources() {
    return client.resources();
  }

  Trace trace() {
    return client.trace();
  }

  Scope cancelledBy(Cancellation other) {
    return new Scope(loop, upstreams, workers, client, other);
  }

  Scope blockingOn(Executor worker) {
    return new Scope(loop, upstreams, worker, client, cancellation);
  }
}
