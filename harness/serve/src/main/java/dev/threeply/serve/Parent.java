package dev.threeply.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.threeply.serve.Message.Kind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** A child process's view of the {@link Child} that started it. */
final class Parent implements DependencyProvider {
  private static final Message GONE = new Message(Kind.FAILED, "the parent process is gone");

  private final PrintStream output;
  private final BlockingQueue<Message> answers = new LinkedBlockingQueue<>();
  private final CompletableFuture<ServeOptions> options = new CompletableFuture<>();
  private final CompletableFuture<Message> gone = new CompletableFuture<>();
  private volatile Duration slowdown = Duration.ZERO;

  private Parent(PrintStream output) {
    this.output = output;
  }

  /** Takes standard input and output for itself. A handler's println goes to standard error. */
  static Parent connect() {
    Logs.tidy();
    var parent = new Parent(System.out);
    System.setOut(System.err);
    Thread.ofPlatform().daemon().name("threeply-parent").start(parent::readUntilGone);
    return parent;
  }

  ServeOptions options() {
    return options.join();
  }

  Duration slowdown() {
    return slowdown;
  }

  /**
   * Starts a server, tells the parent its URL or the failure, and exits when the parent is gone.
   */
  void host(Callable<String> start) {
    Message outcome = Message.outcomeOf(start);
    output.println(outcome.line());
    if (outcome.kind() != Kind.READY) {
      System.exit(2);
    }
    gone.join();
    System.exit(0);
  }

  /** Ctrl-C reaches the whole process group, and the parent's last requests may still need us. */
  void outliveSignals() {
    long grace = options().settings().timeouts().grace().toMillis();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> gone.completeOnTimeout(GONE, grace, MILLISECONDS).join()));
  }

  @Override
  public synchronized String get(Dependency need) throws IOException {
    output.println(new Message(Kind.NEED, need.name()).line());
    try {
      return (gone.isDone() ? GONE : answers.take()).orThrow();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  private void readUntilGone() {
    var given = new HashMap<String, String>();
    try {
      new BufferedReader(new InputStreamReader(System.in, UTF_8))
          .lines()
          .flatMap(line -> Message.parse(line).stream())
          .forEach(message -> obey(message, given));
    } finally {
      gone.complete(GONE);
      answers.add(GONE);
      if (!options.isDone()) {
        System.exit(0);
      }
    }
  }

  private void obey(Message message, Map<String, String> given) {
    switch (message.kind()) {
      case OPTION -> {
        String[] keyAndValue = message.text().split("=", 2);
        given.put(keyAndValue[0], keyAndValue[1]);
      }
      case START -> options.complete(ServeOptions.of(given));
      case SLOW -> slowdown = Duration.parse(message.text());
      case READY, FAILED, NEED -> answers.add(message);
    }
  }
}
