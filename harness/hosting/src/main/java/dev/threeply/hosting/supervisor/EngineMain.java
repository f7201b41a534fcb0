package dev.threeply.hosting.supervisor;

import dev.threeply.formats.input.BadInput;
import dev.threeply.serve.Logs;
import dev.threeply.serve.Option;
import dev.threeply.serve.ServeOptions;
import dev.threeply.serve.Serving;
import java.io.IOException;
import java.util.HashMap;
import java.util.Optional;

/**
 * The JVM of an engine under test. Its options come in the environment, where ps doesn't show them.
 */
final class EngineMain {
  static final String LISTENING = "threeply: the engine listens";
  static final String REFUSED = "threeply: the engine refuses: ";
  static final int BAD_INPUT = 2;

  private EngineMain() {}

  static String variable(Option option) {
    return "THREEPLY_SERVE_" + option.name();
  }

  static void main() throws IOException, InterruptedException {
    Logs.useOneLineFormat();
    var given = new HashMap<String, String>();
    for (Option option : Option.values()) {
      Optional.ofNullable(System.getenv(variable(option)))
          .ifPresent(value -> given.put(option.key(), value));
    }
    var out = System.out; // A handler may put another in its place.
    try {
      Serving serving = Serving.start(ServeOptions.of(given));
      Runtime.getRuntime().addShutdownHook(new Thread(serving::close));
      out.println(LISTENING);
      // An engine's own threads may all be daemons, which keep no JVM alive.
      Thread.currentThread().join();
    } catch (BadInput e) {
      out.println(REFUSED + e.getMessage());
      System.exit(BAD_INPUT);
    }
  }
}
