package dev.threeply.api;

/**
 * Answers HTTP requests, on any engine.
 *
 * <p>Many requests may call one handler at the same time, from any thread. A failure becomes a 500,
 * or the status of an {@link HttpException}, and harms no other request.
 */
@FunctionalInterface
public interface Handler {
  /** Describes how to answer. It must not block: on the event loop that would stall everyone. */
  Task<Response> handle(Request request) throws Exception;

  /** A handler in straight-line code. It holds a thread while it runs: on the loop, a worker. */
  static Handler blocking(BlockingHandler code) {
    return request -> Task.blocking(() -> code.handle(request));
  }
}
