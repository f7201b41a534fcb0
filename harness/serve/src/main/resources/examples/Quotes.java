import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** Asks two suppliers at once, and does without one that is late. */
public record Quotes(URI upstream) implements Handler {
  @Override
  public Task<Response> handle(Request request) {
    return Task.all(List.of(ask("delay?ms=20"), ask("delay?ms=5000")))
        .map(quotes -> Response.text(String.join("", quotes)));
  }

  private Task<String> ask(String path) {
    return Task.fetch(upstream.resolve(path))
        .then(reply -> reply.body().text())
        .timeout(Duration.ofSeconds(1))
        .recover(TimeoutException.class, _ -> Task.done("No quote\n"));
  }
}
