package dev.threeply.core;

import dev.threeply.api.Task;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Something to do with a socket, tried until it gives a result. On a blocking socket the attempt
 * itself waits. On a non-blocking one, the runner waits for {@code operation} between attempts.
 *
 * @param operation one of {@link SelectionKey}'s
 */
public record SocketWait<T>(TimedSocket socket, int operation, Duration timeout, Attempt<T> attempt)
    implements Task.Io<T> {

  /** Starts the wait's deadline. */
  public void begin() {
    socket.beginWait(operation, timeout);
  }

  public void end() {
    socket.endWait(operation);
  }

  /** Makes the wait fail, from any thread. */
  public void abort(Exception cause) {
    socket.abort(operation, cause);
  }

  /** One attempt at the operation. */
  @FunctionalInterface
  public interface Attempt<T> {
    /** The result, or null if the socket has to get ready first. */
    @Nullable T run() throws IOException;
  }
}
