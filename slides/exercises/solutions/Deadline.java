import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.TimeoutException;

/** The timeout cancels the call, which closes its connection. Other failures still show. */
public record Deadline(URI upstream) implements Handler {
  @Override
  public Task<Response> handle(Request request) {
    return ask("tips")
        .timeout(Duration.ofSeconds(1))
        .recover(TimeoutException.class, _ -> Task.done("none"))
        .map(tips -> Response.text("Tips: " + tips));
  }

  private Task<String> ask(String path) {
    return Task.fetch(upstream.resolve(path)).then(reply -> reply.body().text());
  }
}
