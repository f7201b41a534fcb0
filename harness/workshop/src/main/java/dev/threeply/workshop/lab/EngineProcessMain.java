package dev.threeply.workshop.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.threeply.serve.Logs;
import dev.threeply.serve.ServeOptions;
import dev.threeply.serve.Serving;
import dev.threeply.workshop.timeline.Recording;
import dev.threeply.workshop.timeline.Timeline;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JVM of one of the lab's engines. It obeys lines of JSON, and ends when its input does. */
final class EngineProcessMain {
  /** Serve afresh with these options; or, if there are none, capture requests for the path. */
  record Order(Map<String, String> options, String path) {}

  private final Recording recording = new Recording();
  private @Nullable Serving serving;

  static void main() {
    try {
      Logs.tidy();
      new EngineProcessMain().answerRequests(System.out);
    } catch (IOException | RuntimeException e) {
      System.err.println("threeply: one of the lab's engines failed: " + e);
    } finally {
      System.exit(0);
    }
  }

  private void answerRequests(PrintStream answers) throws IOException {
    System.setOut(System.err);
    var orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = orders.readLine(); line != null; line = orders.readLine()) {
      Order order = EngineProcess.JSON.readValue(line, Order.class);
      Object answer = order.options().isEmpty() ? capture(order.path()) : serve(order.options());
      answers.println(EngineProcess.JSON.writeValueAsString(answer));
    }
  }

  private URI serve(Map<String, String> options) throws IOException {
    if (serving != null) {
      serving.close();
    }
    serving = Serving.traced(ServeOptions.of(options), recording);
    return serving.url();
  }

  /** An engine that is too far behind to answer has an empty timeline. */
  private Timeline capture(String path) {
    URI url = requireNonNull(serving).url().resolve(path);
    var requests = new LinkedHashMap<String, URI>();
    Stream.of("first", "second", "third").forEach(name -> requests.put(name, url));
    try {
      return recording.capture(requests);
    } catch (IOException _) {
      return new Timeline(List.of(), List.of());
    }
  }
}
