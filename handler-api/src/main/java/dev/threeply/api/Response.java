package dev.threeply.api;

import static java.util.Objects.requireNonNull;

/**
 * A response. The engine decides how it is framed, so it ignores Content-Length, Transfer-Encoding,
 * Connection and Keep-Alive among the headers, and adds Date unless there is one.
 */
public record Response(int status, Headers headers, Body body) {
  private static final Headers TEXT = Headers.of("Content-Type", "text/plain; charset=utf-8");
  private static final Headers HTML = Headers.of("Content-Type", "text/html; charset=utf-8");

  public Response {
    if (status < 200 || status > 599) {
      throw new IllegalArgumentException("a response's status is 200 to 599, not " + status);
    }
    requireNonNull(headers, "headers");
    requireNonNull(body, "body");
  }

  /** A status with no body. */
  public static Response of(int status) {
    return new Response(status, Headers.NONE, Body.empty());
  }

  public static Response ok(Body body) {
    return new Response(200, Headers.NONE, body);
  }

  public static Response text(String text) {
    return text(200, text);
  }

  public static Response text(int status, String text) {
    return new Response(status, TEXT, Body.of(text));
  }

  /** A page. Escaping users' text in it is up to you. */
  public static Response html(String markup) {
    return new Response(200, HTML, Body.of(markup));
  }

  public Response withHeader(String name, String value) {
    return new Response(status, headers.with(name, value), body);
  }
}
