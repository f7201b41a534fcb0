package dev.threeply.workloads;

import dev.threeply.api.Headers;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;

/** Request bodies of any size, through one small buffer. */
final class Uploads {
  /** The client's type is not echoed, or another site's form could have its HTML shown as ours. */
  private static final Headers BYTES = Headers.of("Content-Type", "application/octet-stream");

  private Uploads() {}

  static Task<Response> echo(Request request) {
    return Task.done(new Response(200, BYTES, request.body()));
  }

  static Task<Response> digest(Request request) {
    var md5 = new Md5();
    return request
        .body()
        .forEach(md5::update)
        .map(length -> Response.text(length + " " + md5.hex() + "\n"));
  }
}
