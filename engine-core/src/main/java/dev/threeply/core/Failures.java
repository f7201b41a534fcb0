package dev.threeply.core;

import dev.threeply.api.HttpException;
import dev.threeply.api.Response;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;

/** What the client and the log are told when a handler fails. */
public final class Failures {
  private Failures() {}

  /** Only an {@link HttpException}'s message is meant for the client. */
  public static Response response(Throwable cause) {
    return switch (cause) {
      case HttpException http -> Response.text(http.status(), http.getMessage() + "\n");
      case TimeoutException _ -> Response.text(504, "timed out\n");
      default -> Response.text(500, "internal server error\n");
    };
  }

  public static void log(String what, Throwable cause) {
    switch (cause) {
      case HttpException http when http.status() < 500 -> {}
      case HttpException _, TimeoutException _, CancellationException _ ->
          Log.warn(what + " failed: " + cause.getMessage(), cause.getCause());
      default -> Log.warn(what + " failed", cause);
    }
  }
}
