package dev.threeply.serve;

import dev.threeply.api.Body;
import dev.threeply.api.Headers;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.time.Duration;

/** The one answer of a backend that stands in for another service, to any method and path. */
public record StandIn(long delayMillis, int status, String contentType, String body) {
  public Duration delay() {
    return Duration.ofMillis(delayMillis);
  }

  /** It reads the request's body first, as a real service would. */
  Task<Response> answer(Request request) {
    return request
        .body()
        .forEach(_ -> {})
        .map(_ -> new Response(status, Headers.of("Content-Type", contentType), Body.of(body)));
  }

  String encode() {
    return delayMillis + "\n" + status + "\n" + contentType + "\n" + body;
  }

  static StandIn decode(String text) {
    String[] parts = text.split("\n", 4);
    return new StandIn(Long.parseLong(parts[0]), Integer.parseInt(parts[1]), parts[2], parts[3]);
  }

  /** Without the body, which may hold secrets. */
  @Override
  public String toString() {
    return "a stand-in backend that answers %s after %s ms".formatted(status, delayMillis);
  }
}
