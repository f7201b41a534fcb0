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

  /** Makes a handler from blocking code. On the event loop, that code runs on a worker thread. */
  static Handler blocking(BlockingHandler code) {
    return request -> Task.blocking(() -> code.handle(request));
  }
}
