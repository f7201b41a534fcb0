package dev.threeply.workshop.lab;

import static dev.threeply.workshop.lab.EngineProcess.JSON;
import static java.util.Objects.requireNonNull;

import dev.threeply.api.Engine;
import dev.threeply.machine.MessageChannel;
import dev.threeply.serve.Logs;
import dev.threeply.serve.ServeOptions;
import dev.threeply.serve.Serving;
import dev.threeply.workshop.timeline.Recording;
import dev.threeply.workshop.timeline.Timeline;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JVM of one of the lab's engines. It answers {@link EngineProcess}, and ends with the lab. */
final class EngineProcessMain {
  /** Asks for a server with these options or, if there are none, for a capture of the path. */
  record Command(Map<String, String> options, String path) {}

  private final Recording recording = new Recording();
  private volatile @Nullable Serving serving;
  private volatile String upstream = "";

  static void main() throws IOException {
    try {
      Logs.useOneLineFormat();
      MessageChannel.toParent().serve(new EngineProcessMain()::reply);
    } finally {
      System.exit(0);
    }
  }

  private String reply(String request) throws IOException {
    Command command = JSON.readValue(request, Command.class);
    return JSON.writeValueAsString(
        command.options().isEmpty()
            ? capture(command.path())
            : serve(ServeOptions.of(command.options())));
  }

  /**
   * A new server has a pool of the new size, and an empty queue. An engine without a pool keeps its
   * server, since each closed Helidon server leaves a thread behind that the lab would count.
   */
  private URI serve(ServeOptions options) throws IOException {
    boolean hasPool = Engine.named(options.engine()).pool(options.settings()).isPresent();
    String wantedUpstream = requireNonNull(options.given().get("upstream"));
    if (serving == null || hasPool || !wantedUpstream.equals(upstream)) {
      if (serving != null) {
        serving.close();
      }
      serving = Serving.traced(options, recording);
      upstream = wantedUpstream;
    }
    return serving.url();
  }

  private Timeline capture(String path) throws IOException {
    URI url = requireNonNull(serving).url().resolve(path);
    var requests = new LinkedHashMap<String, URI>();
    Stream.of("first", "second", "third").forEach(name -> requests.put(name, url));
    return recording.capture(requests);
  }
}
