package dev.threeply.workloads;

import dev.threeply.api.Body;
import dev.threeply.api.Response;
import dev.threeply.api.Task;

/** The simplest route. Each request gets a response of its own. */
final class Hello {
  private static final String GREETING = "Hello World\n";

  private Hello() {}

  static Task<Response> plain() {
    return Task.done(Response.text(GREETING));
  }

  static Task<Response> chunked() {
    Response whole = Response.text(GREETING);
    Body ofUnknownLength = whole.body().map(piece -> piece);
    return Task.done(new Response(200, whole.headers(), ofUnknownLength));
  }
}
