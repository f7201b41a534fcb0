import dev.threeply.api.Body;
import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.net.URI;

/**
 * Exercise 5: stream this report. The client should see its first line as soon as the backend has
 * sent it, and the server should never hold all of it.
 *
 * <p>Check your copy with "threeply exercise Relay.java". Add "--hint 1" for a hint.
 */
public record Relay(URI upstream) implements Handler {
  @Override
  public Task<Response> handle(Request request) {
    return Task.fetch(upstream.resolve("report"))
        .then(reply -> reply.body().bytes())
        .map(report -> Response.ok(Body.of(report)));
  }
}
