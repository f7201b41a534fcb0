import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.net.URI;
import java.util.List;

/** A task does nothing until it is performed, so the three can be handed over together. */
public record Parallel(URI upstream) implements Handler {
  @Override
  public Task<Response> handle(Request request) {
    return Task.all(List.of(ask("flight"), ask("hotel"), ask("car")))
        .map(answers -> Response.text(String.join(" ", answers)));
  }

  private Task<String> ask(String path) {
    return Task.fetch(upstream.resolve(path)).then(reply -> reply.body().text());
  }
}
