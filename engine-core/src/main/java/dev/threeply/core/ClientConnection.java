package dev.threeply.core;

import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import dev.threeply.api.Task;
import dev.threeply.api.Timeouts;
import dev.threeply.wire.InputBuffer;
import dev.threeply.wire.OutputBuffer;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;

/** An accepted socket, and its deadlines between requests. */
public final class ClientConnection implements Connection, AutoCloseable {
  /** How long a client may go on sending after its last response. */
  private static final Duration LINGER = Duration.ofSeconds(5);

  private enum Phase {
    SERVING,
    AWAITING_REQUEST,
    AWAITING_REST_OF_HEAD
  }

  private final RunningServer server;
  private final TimedSocket socket;
  private final RequestScope request;
  private volatile Phase phase = Phase.SERVING;

  /** Makes the socket one of the server's connections, until this is closed. */
  public static ClientConnection open(RunningServer server, TimedSocket socket) {
    var client = new ClientConnection(server, socket);
    server.add(client);
    return client;
  }

  private ClientConnection(RunningServer server, TimedSocket socket) {
    this.server = server;
    this.socket = socket;
    this.request = new RequestScope(server, Trace.of(server.settings().tracer(), socket));
  }

  @Override
  public RequestScope request() {
    return request;
  }

  public TimedSocket socket() {
    return socket;
  }

  public Trace trace() {
    return request.trace();
  }

  public Timeouts timeouts() {
    return server.settings().timeouts();
  }

  /**
   * Starts the deadline for a request to begin or, if it has begun, for the rest of its head. Each
   * starts only once, so a client can't put it off by sending a byte now and then.
   */
  public void awaitHead(boolean begun) {
    Phase next = begun ? Phase.AWAITING_REST_OF_HEAD : Phase.AWAITING_REQUEST;
    if (phase != next) {
      phase = next;
      socket.beginWait(OP_READ, begun ? timeouts().read() : timeouts().idle());
    }
  }

  /** Stops the deadline that {@link #awaitHead} started. */
  public void headArrived() {
    if (phase != Phase.SERVING) {
      phase = Phase.SERVING;
      socket.endWait(OP_READ);
    }
  }

  /** Whether a read failed because a head that had begun took too long, which calls for a 408. */
  public boolean headTimedOut(SocketFailure failure) {
    return failure.timedOut() && phase == Phase.AWAITING_REST_OF_HEAD;
  }

  /** Raw TCP has no requests to finish, so a closing server may end any of its reads. */
  void countAsIdle() {
    phase = Phase.AWAITING_REQUEST;
  }

  @Override
  public void closeIfIdle() {
    if (phase == Phase.AWAITING_REQUEST && socket.isWaitingToRead() && !socket.hasUnreadBytes()) {
      socket.abort(OP_READ, new SocketTimeoutException("the server is closing"));
    }
  }

  @Override
  public Task<?> linger() {
    return Task.defer(this::discardInput).recover(_ -> Task.done(true));
  }

  private Task<Boolean> discardInput() throws IOException {
    socket.channel().shutdownOutput();
    var rest = new InputBuffer();
    return socket.receive(
        rest, LINGER, () -> (rest.takePiece().isEmpty() && rest.ended()) ? true : null);
  }

  @Override
  public void reset() {
    socket.reset();
  }

  @Override
  public void sendAndClose(OutputBuffer response) {
    try (socket) {
      socket.beginWait(OP_WRITE, timeouts().write());
      socket.trySend(response, timeouts().write());
    } catch (SocketFailure _) {
      // The client has left.
    }
  }

  @Override
  public void close() {
    request.closeResources();
    socket.close();
    server.remove(this);
  }
}
