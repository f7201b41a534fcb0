package dev.threeply.loop;

import dev.threeply.core.Cancellation;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.RequestResources;
import dev.threeply.core.Trace;
import dev.threeply.core.UpstreamClient;
import java.util.concurrent.Executor;

/**
 * Where a task is performed, and for whom.
 *
 * @param workers runs blocking code: the worker pool, or the one worker that awaits this task
 */
record LoopContext(
    EventLoop loop,
    UpstreamClient upstreams,
    Executor workers,
    ClientConnection client,
    Cancellation cancellation) {
  RequestResources resources() {
    return client.resources();
  }

  Trace trace() {
    return client.trace();
  }

  LoopContext cancelledBy(Cancellation other) {
    return new LoopContext(loop, upstreams, workers, client, other);
  }

  LoopContext blockingOn(Executor worker) {
    return new LoopContext(loop, upstreams, worker, client, cancellation);
  }
}
