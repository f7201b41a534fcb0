package dev.threeply.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.formats.input.BadInput;
import dev.threeply.machine.ChildProcess;
import dev.threeply.machine.MessageChannel;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/**
 * A server in a child JVM: the backend, the sample database or a worker process. The first request
 * to it holds its options, and the reply is the URL that it listens on.
 */
record ChildServer(ChildProcess child, String url) implements AutoCloseable {
  /** For a server to listen, and for a dependency to be set up. */
  static final Duration TIME_TO_START = Duration.ofMinutes(2);

  private static final Duration TIME_TO_EXIT = Duration.ofSeconds(5);

  /** Starts a server in the child, and returns its URL. */
  @FunctionalInterface
  interface Starter {
    String start(ServeOptions options) throws Exception;
  }

  /** The parent's side. It returns once the server listens, and ends one that fails to. */
  static ChildServer start(
      String name, List<String> command, ServeOptions options, DependencyProvider provider)
      throws IOException {
    Duration timeToExit = options.settings().timeouts().grace().plus(TIME_TO_EXIT);
    var child =
        ChildProcess.start(
            name, command, timeToExit, need -> provider.get(Dependency.valueOf(need)));
    try {
      return new ChildServer(child, child.ask(encode(options), TIME_TO_START));
    } catch (IOException | BadInput e) {
      child.close();
      throw new IOException(name + " did not start: " + e.getMessage(), e);
    }
  }

  /** The child's side. It starts the server, and exits when the parent has gone. */
  static void run(MessageChannel parent, Starter starter, MessageChannel.Responder laterRequests)
      throws IOException {
    Logs.useOneLineFormat();
    OutOfMemoryExit.install();
    var first = new AtomicBoolean(true);
    parent.serve(
        request ->
            first.getAndSet(false) ? starter.start(decode(request)) : laterRequests.reply(request));
    System.exit(0);
  }

  /**
   * Ctrl-C reaches the whole process group, but the parent's last requests may still need a child.
   */
  static void delayExitUntilParentHasGone(MessageChannel parent, ServeOptions options) {
    Duration grace = options.settings().timeouts().grace();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> parent.awaitEnd(grace)));
  }

  @Override
  public void close() {
    child.close();
  }

  private static String encode(ServeOptions options) {
    return options.given().entrySet().stream()
        .map(option -> option.getKey() + "=" + URLEncoder.encode(option.getValue(), UTF_8))
        .collect(Collectors.joining("\n"));
  }

  private static ServeOptions decode(String lines) {
    return ServeOptions.of(
        lines
            .lines()
            .map(line -> line.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8))));
  }
}
