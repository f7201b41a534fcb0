package dev.threeply.core;

import dev.threeply.api.Task;
import dev.threeply.api.Timeouts;
import dev.threeply.wire.Inflow;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;

/** One accepted connection, and what belongs to the request that it is being served. */
public final class Client implements AutoCloseable {
  /** How long a client may go on sending after its last response. */
  private static final Duration LINGER = Duration.ofSeconds(5);

  private final Link link;
  private final Listener listener;
  private final Cancellation cancellation = new Cancellation();
  private final Resources resources = new Resources();
  private final Trace trace;
  private volatile boolean idle;

  Client(Link link, Listener listener) {
    this.link = link;
    this.listener = listener;
    this.trace = Trace.of(listener.settings().tracer(), link);
  }

  public Trace trace() {
    return trace;
  }

  public Link link() {
    return link;
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  public Resources resources() {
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
    link.beginWait(write.operation(), write.timeout());
    try {
      return write.attempt().run() != null;
    } catch (IOException _) {
      return false; // the runner's attempt will fail too, and report it
    } finally {
      link.endWait();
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
    if (idle && link.isWaitingToRead() && !hasSentSomething()) {
      link.abort(new SocketTimeoutException("the server is closing"));
    }
  }

  private boolean hasSentSomething() {
    try {
      return link.channel().socket().getInputStream().available() > 0;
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
              link.channel().shutdownOutput();
              var rest = new Inflow();
              return link.receive(
                  rest, LINGER, () -> rest.takePiece().isEmpty() && rest.ended() ? rest : null);
            })
        .map(_ -> false)
        .recover(_ -> Task.done(false));
  }

  @Override
  public void close() {
    resources.closeAll();
    link.close();
    listener.forget(this);
  }
}
