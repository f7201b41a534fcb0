package dev.threeply.loop;

import dev.threeply.core.Cancellation;
import dev.threeply.core.RequestScope;
import dev.threeply.core.Trace;
import dev.threeply.core.UpstreamClient;
import java.util.concurrent.Executor;

/**
 * The loop that performs a task, and the request that the task belongs to.
 *
 * @param workers runs blocking code: the worker pool, or the one worker that awaits this task
 */
record LoopContext(
    EventLoop loop,
    UpstreamClient upstreams,
    Executor workers,
    RequestScope request,
    Cancellation cancellation) {
  Trace trace() {
    return request.trace();
  }

  LoopContext cancelledBy(Cancellation other) {
    return new LoopContext(loop, upstreams, workers, request, other);
  }

  LoopContext blockingOn(Executor worker) {
    return new LoopContext(loop, upstreams, worker, request, cancellation);
  }
}
