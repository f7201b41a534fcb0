import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.net.URI;

/** The engine pulls a piece from the backend whenever the client has taken the last one. */
public record Relay(URI upstream) implements Handler {
  @Override
  public Task<Response> handle(Request request) {
    return Task.fetch(upstream.resolve("report")).map(reply -> Response.ok(reply.body()));
  }
}
