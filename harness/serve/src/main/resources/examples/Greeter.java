import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.time.Duration;

/** Waits, then answers. The wait is a value, so each engine performs it in its own way. */
public class Greeter implements Handler {
  @Override
  public Task<Response> handle(Request request) {
    String name = request.query("name").orElse("world");
    return Task.sleep(Duration.ofMillis(50)).map(_ -> Response.text("Hello, " + name + "\n"));
  }
}
