package dev.threeply.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.threeply.serve.Message.Kind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A JVM that lives as long as its standard input is open. The kernel closes that pipe however this
 * process ends, SIGKILL included. {@link Parent} is the other end.
 */
final class Child implements AutoCloseable {
  private static final Logger LOG = System.getLogger(Child.class.getName());
  private static final Duration TO_START = Duration.ofMinutes(2);
  private static final Duration TO_EXIT = Duration.ofSeconds(5);

  private final String name;
  private final Process process;
  private final PrintWriter input;
  private final Duration grace;
  private final CompletableFuture<Message> started = new CompletableFuture<>();
  private volatile boolean dismissed;

  Child(String name, List<String> command, ServeOptions options) throws IOException {
    this.name = name;
    this.grace = options.settings().timeouts().grace();
    this.process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    this.input = new PrintWriter(process.outputWriter(UTF_8), true);
    options.given().forEach((key, value) -> send(new Message(Kind.OPTION, key + "=" + value)));
    send(new Message(Kind.START, ""));
  }

  /** Reads what the child says from now on, and answers its needs from {@code supplies}. */
  Child listen(DependencyProvider supplies) {
    Thread.ofPlatform().daemon().name("threeply-child").start(() -> readUntilExit(supplies));
    return this;
  }

  /** The child's URL, once it listens. A child that fails to is ended. */
  String awaitUrl() throws IOException {
    var late = new Message(Kind.FAILED, "no word in " + TO_START.toSeconds() + " s");
    Message outcome = started.completeOnTimeout(late, TO_START.toSeconds(), SECONDS).join();
    if (outcome.kind() != Kind.READY) {
      close();
      throw new IOException(name + " did not start: " + outcome.text());
    }
    return outcome.text();
  }

  ProcessHandle process() {
    return process.toHandle();
  }

  void send(Message message) {
    input.println(message.line());
  }

  /** Tells the child to finish, and doesn't wait. */
  void dismiss() {
    dismissed = true;
    input.close();
  }

  @Override
  public void close() {
    dismiss();
    try {
      if (!process.waitFor(grace.plus(TO_EXIT))) {
        process.destroyForcibly().waitFor();
      }
    } catch (InterruptedException _) {
      process.destroyForcibly();
      Thread.currentThread().interrupt();
    }
  }

  private void readUntilExit(DependencyProvider supplies) {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        Optional<Message> message = Message.parse(line);
        if (message.isEmpty()) {
          LOG.log(Level.INFO, name + ": " + line);
        } else if (message.get().kind() == Kind.NEED) {
          send(Message.outcomeOf(() -> supplies.get(Dependency.valueOf(message.get().text()))));
        } else {
          started.complete(message.get());
        }
      }
    } catch (IOException _) {
      // The pipe breaks only when the process ends, which is reported next.
    }
    String ending = "it exited with status " + process.onExit().join().exitValue();
    boolean wasRunning =
        !started.complete(new Message(Kind.FAILED, ending)) && started.join().kind() == Kind.READY;
    if (wasRunning && !dismissed) {
      LOG.log(Level.WARNING, name + " is gone: " + ending);
    }
  }
}
