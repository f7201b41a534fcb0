import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.net.URI;

/**
 * Exercise 2: make these calls parallel. None of the three needs another's answer. The page must
 * keep their order, whichever answers first.
 *
 * <p>Check your copy with "threeply exercise Parallel.java". Add "--hint 1" for a hint.
 */
public record Parallel(URI upstream) implements Handler {
  @Override
  public Task<Response> handle(Request request) {
    return Task.blocking(
        () -> {
          String flight = ask("flight").await();
          String hotel = ask("hotel").await();
          String car = ask("car").await();
          return Response.text(String.join(" ", flight, hotel, car));
        });
  }

  private Task<String> ask(String path) {
    return Task.fetch(upstream.resolve(path)).then(reply -> reply.body().text());
  }
}
