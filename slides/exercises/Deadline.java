import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.net.URI;

/**
 * Exercise 4: set a deadline. Tips are nice to have. If they take over a second, answer "Tips:
 * none" and move on.
 *
 * <p>Check your copy with "threeply exercise Deadline.java". Add "--hint 1" for a hint.
 */
public record Deadline(URI upstream) implements Handler {
  @Override
  public Task<Response> handle(Request request) {
    return ask("tips").map(tips -> Response.text("Tips: " + tips));
  }

  private Task<String> ask(String path) {
    return Task.fetch(upstream.resolve(path)).then(reply -> reply.body().text());
  }
}
