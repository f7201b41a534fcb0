package dev.threeply.core;

import dev.threeply.api.Task;
import dev.threeply.api.Timeouts;
import dev.threeply.wire.InputBuffer;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;

/** One accepted connection, and what belongs to the request that it is being served. */
public final class ClientConnection implements AutoCloseable {
  /** How long a client may go on sending after its last response. */
  private static final Duration LINGER = Duration.ofSeconds(5);

  private final TimedSocket socket;
  private final Listener listener;
  private final Cancellation cancellation = new Cancellation();
  private final RequestResources resources = new RequestResources();
  private final Trace trace;
  private volatile boolean idle;

  ClientConnection(TimedSocket socket, Listener listener) {
    this.socket = socket;
    this.listener = listener;
    this.trace = Trace.of(listener.settings().tracer(), socket);
  }

  public Trace trace() {
    return trace;
  }

  public TimedSocket socket() {
    return socket;
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  public RequestResources resources() {
    return resources;
  }

  public Timeouts timeouts() {
    return listener.settings().timeouts();
  }

  /** Logs a request's failure, unless the server has caused it by closing. */
  void report(String request, Throwable cause) {
    if (!listener.graceIsOver()) {
      Failures.log(request, cause);
    }
  }

  /** Most responses leave in one write, which then needs no runner. */
  boolean isDoneAtOnce(SocketWait<?> write) {
    trace.using(write);
    socket.beginWait(write.operation(), write.timeout());
    try {
      return write.attempt().run() != null;
    } catch (IOException _) {
      return false; // the runner's attempt will fail too, and report it
    } finally {
      socket.endWait();
    }
  }

  boolean serverIsClosing() {
    return listener.isClosing();
  }

  /** Says whether a read that waits now would be waiting for a new request. */
  void idle(boolean idle) {
    this.idle = idle;
  }

  void dismissIfIdle() {
    if (idle && socket.isWaitingToRead() && !hasSentSomething()) {
      socket.abort(new SocketTimeoutException("the server is closing"));
    }
  }

  private boolean hasSentSomething() {
    try {
      return socket.channel().socket().getInputStream().available() > 0;
    } catch (IOException _) {
      return false;
    }
  }

  /**
   * Stops sending, and throws away what the client still sends. Closing on unread bytes would reset
   * the connection, and a reset can overtake the response.
   */
  Task<Boolean> linger() {
    return Task.defer(
            () -> {
              socket.channel().shutdownOutput();
              var rest = new InputBuffer();
              return socket.receive(
                  rest, LINGER, () -> rest.takePiece().isEmpty() && rest.ended() ? rest : null);
            })
        .map(_ -> false)
        .recover(_ -> Task.done(false));
  }

  @Override
  public void close() {
    resources.closeAll();
    socket.close();
    listener.forget(this);
  }
}
