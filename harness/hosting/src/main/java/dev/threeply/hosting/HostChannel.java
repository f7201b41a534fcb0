package dev.threeply.hosting;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.threeply.formats.input.BadInput;
import dev.threeply.hosting.PipeMessages.Answer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The harness's end of the pipes to the {@code host} command. Any thread may ask. */
final class HostChannel implements AutoCloseable {
  private static final Duration LEAVING = Duration.ofSeconds(15);

  private final Process process;
  private final PipeMessages wire;
  private final CappedLog errors;
  private final AtomicLong ids = new AtomicLong();
  private final Map<Long, CompletableFuture<Answer>> open = new ConcurrentHashMap<>();
  private volatile @Nullable String lost;

  HostChannel(List<String> command) throws IOException {
    process = new ProcessBuilder(command).start();
    wire = new PipeMessages(process.getInputStream(), process.getOutputStream());
    errors = new CappedLog(process.getErrorStream(), Set.of());
    Thread.ofPlatform().daemon().name("host-answers").start(this::listen);
  }

  <T> T ask(HostRequest question, Class<T> type, Duration deadline) throws ServerFailed {
    Answer answer = answerTo(question, deadline);
    return switch (answer.outcome()) {
      case ANSWERED -> answer.as(type);
      case BAD_INPUT -> throw new BadInput(answer.as(String.class));
      case SERVER_FAILED -> throw new ServerFailed(answer.as(String.class), answer.log());
    };
  }

  private Answer answerTo(HostRequest question, Duration deadline) throws ServerFailed {
    var asked = new PipeMessages.Asked(ids.incrementAndGet(), question);
    var answer = new CompletableFuture<Answer>();
    open.put(asked.id(), answer);
    try {
      if (lost != null) {
        throw failure();
      }
      // Writing can block too, on a link that has stalled, so it gets a thread of its own.
      Thread.ofPlatform().daemon().name("host-question").start(() -> send(asked));
      return answer.get(deadline.toMillis(), MILLISECONDS);
    } catch (TimeoutException _) {
      lose("it gave no answer for " + deadline.toSeconds() + " s");
      throw failure();
    } catch (ExecutionException _) {
      throw failure();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new ServerFailed("interrupted", "");
    } finally {
      open.remove(asked.id());
    }
  }

  private void send(PipeMessages.Asked asked) {
    try {
      wire.send(asked);
    } catch (IOException _) {
      // The listener sees the same end, and knows the last words.
    }
  }

  private void listen() {
    try {
      for (var next = wire.receive(Answer.class);
          next.isPresent();
          next = wire.receive(Answer.class)) {
        CompletableFuture<Answer> waiting = open.get(next.get().id());
        if (waiting != null) {
          waiting.complete(next.get());
        }
      }
      lose(CappedLog.lastWords(errors.finalText()));
    } catch (IOException e) {
      lose(String.valueOf(e.getMessage()));
    }
  }

  private synchronized void lose(String cause) {
    if (lost == null) {
      lost = cause;
    }
    process.toHandle().destroy();
    open.values().forEach(answer -> answer.completeExceptionally(new IOException(cause)));
  }

  private ServerFailed failure() {
    return new ServerFailed("lost the server side: " + lost, errors.text());
  }

  boolean isOpen() {
    return lost == null;
  }

  /** The closed pipe is the order to stop everything, just as if this process had been killed. */
  @Override
  public void close() {
    Thread.ofPlatform().daemon().name("host-goodbye").start(this::closePipe);
    process
        .onExit()
        .completeOnTimeout(process, LEAVING.toMillis(), MILLISECONDS)
        .join()
        .toHandle()
        .destroyForcibly();
  }

  private void closePipe() {
    try {
      process.getOutputStream().close();
    } catch (IOException _) {
      // Then the other end has gone already.
    }
  }
}
