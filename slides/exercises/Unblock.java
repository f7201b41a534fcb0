import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;

/**
 * Exercise 1: unblock this handler. While one client waits for a price, /health must still answer,
 * on every engine. New here: upstream is the address of the backend.
 *
 * <p>Check your copy with "threeply exercise Unblock.java". Add "--hint 1" for a hint.
 */
public record Unblock(URI upstream) implements Handler {
  @Override
  public Task<Response> handle(Request request) throws Exception {
    if (request.path().equals("/health")) {
      return Task.done(Response.text("up"));
    }
    return Task.done(Response.text(askLegacySystem()));
  }

  /** Stands for a library that you can't change. */
  private String askLegacySystem() throws IOException {
    try (InputStream in = upstream.resolve("price").toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
