import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.api.Body;
import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Streams its answer. The engine asks for a piece once the client has taken the one before. */
public class Countdown implements Handler {
  @Override
  public Task<Response> handle(Request request) {
    var lines = List.of("3\n", "2\n", "1\n", "Lift-off\n").iterator();
    Body body =
        () ->
            lines.hasNext()
                ? Task.sleep(Duration.ofMillis(100))
                    .map(_ -> Optional.of(UTF_8.encode(lines.next())))
                : Body.end();
    return Task.done(Response.ok(body));
  }
}
