package dev.threeply.workloads;

import static dev.threeply.workloads.Parameter.WAIT_MS;

import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.time.Duration;

/** One wait, three ways. They are alike on threads, and far apart on the loop. */
final class Waits {
  private Waits() {}

  /** The loop sets a timer, and holds no thread. */
  static Task<Response> onTimer(Request request) {
    return Task.sleep(WAIT_MS.millisOf(request)).map(Waits::waited);
  }

  /** On the loop, this holds one of its few workers. */
  static Task<Response> declared(Request request) throws Exception {
    return Handler.blocking(Waits::sleep).handle(request);
  }

  /** Wrong on purpose: the loop itself sleeps, and every client waits. */
  static Task<Response> bare(Request request) throws InterruptedException {
    return Task.done(sleep(request));
  }

  private static Response sleep(Request request) throws InterruptedException {
    Duration wait = WAIT_MS.millisOf(request);
    Thread.sleep(wait);
    return waited(wait);
  }

  private static Response waited(Duration wait) {
    return Response.text("Waited " + wait.toMillis() + " ms\n");
  }
}
