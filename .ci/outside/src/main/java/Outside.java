import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import dev.threeply.api.Task;
import java.io.IOException;
import java.io.InputStream;

/** Serves one request to itself, and prints the answer. */
final class Outside {
  private Outside() {}

  static void main() throws IOException {
    Handler handler = _ -> Task.done(Response.text("served from outside\n"));
    try (Server server = Engine.named("event-loop").serve(handler, Settings.onPort(0));
        InputStream answer = server.url().toURL().openStream()) {
      answer.transferTo(System.out);
    }
  }
}
