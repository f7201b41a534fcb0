package dev.threeply.core;

import dev.threeply.api.Body;
import dev.threeply.api.Call;
import dev.threeply.api.HttpException;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import dev.threeply.api.WholeBody;
import dev.threeply.wire.HeadEncoder;
import dev.threeply.wire.ResponseDecoder;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One fetch on a leased connection: connect if need be, send it all, and read the head. */
final class UpstreamCall {
  /** RFC 9110, section 9.2.2: sending these twice does no more than sending them once. */
  private static final Set<String> IDEMPOTENT = Set.of("GET", "HEAD", "OPTIONS", "PUT", "DELETE");

  private final UpstreamClient upstreams;
  private final Call call;
  private final ConnectionPool.Lease lease;
  private final RequestResources resources;
  private boolean sentWhole;

  UpstreamCall(
      UpstreamClient upstreams, Call call, ConnectionPool.Lease lease, RequestResources resources) {
    this.upstreams = upstreams;
    this.call = call;
    this.lease = lease;
    this.resources = resources;
  }

  Task<Response> perform() {
    return Task.defer(this::onAnyConnection)
        .recover(
            cause -> {
              lease.close();
              return Task.failed(explain(cause));
            });
  }

  /** The server may have closed an idle connection. A call that can't be repeated looks first. */
  private Task<Response> onAnyConnection() {
    ConnectionPool.UpstreamConnection idle = lease.connection;
    boolean repeatable = IDEMPOTENT.contains(call.method()) && call.body() instanceof WholeBody;
    if (idle == null || (!repeatable && !isAlive(idle.socket()))) {
      return onNewConnection();
    }
    return exchange(idle)
        .recover(
            SocketFailure.class,
            failure ->
                repeatable && !failure.timedOut() && idle.decoder().isBetweenMessages()
                    ? onNewConnection()
                    : Task.failed(failure));
  }

  private static boolean isAlive(TimedSocket socket) {
    SocketChannel channel = socket.channel();
    boolean blocking = channel.isBlocking();
    try {
      boolean silent =
          channel.configureBlocking(false).isOpen() && socket.read(ByteBuffer.allocate(1)) == 0;
      channel.configureBlocking(blocking);
      return silent;
    } catch (IOException _) {
      return false;
    }
  }

  private Task<Response> onNewConnection() {
    lease.disconnect();
    return upstreams
        .connect(ConnectionPool.Origin.of(call.url()))
        .map(
            socket ->
                lease.connection =
                    new ConnectionPool.UpstreamConnection(socket, new ResponseDecoder()))
        .then(this::exchange);
  }

  private Task<Response> exchange(ConnectionPool.UpstreamConnection connection) {
    TimedSocket socket = connection.socket();
    Body body = call.body() instanceof WholeBody ? call.body() : new OutgoingBody(call.body());
    return new WireWriter(socket, upstreams.timeout())
        .write(HeadEncoder.of(call), HeadEncoder.framing(call), body)
        .map(_ -> true)
        // A server may refuse a body and close before all of it is sent: its answer still counts.
        .recover(SocketFailure.class, e -> e.timedOut() ? Task.failed(e) : Task.done(false))
        .map(whole -> sentWhole = whole)
        .then(
            _ -> socket.receive(connection.decoder(), upstreams.timeout(), () -> head(connection)))
        .map(head -> new Response(head.status(), head.headers(), body(connection, head)));
  }

  private ResponseDecoder.@Nullable Head head(ConnectionPool.UpstreamConnection connection)
      throws SocketFailure {
    ResponseDecoder.Head head = connection.decoder().nextHead(call.method());
    if (head == null && connection.decoder().ended()) {
      throw new SocketFailure(new EOFException("it closed the connection without an answer"));
    }
    return head;
  }

  private Body body(ConnectionPool.UpstreamConnection connection, ResponseDecoder.Head head) {
    var body = new ResponseBody(connection, head);
    if (head.length().orElse(-1) == 0) {
      body.close();
      return Body.empty();
    }
    resources.add(body);
    return body;
  }

  private static Throwable explain(Throwable cause) {
    return switch (cause) {
      case SocketFailure socket when socket.timedOut() ->
          new HttpException(504, "the upstream did not answer in time", cause);
      case SocketFailure _ ->
          new HttpException(502, "the upstream failed: " + cause.getMessage(), cause);
      case UnknownHostException _ ->
          new HttpException(502, "the upstream's name is unknown", cause);
      default -> cause;
    };
  }

  /** Holds the connection until it has been read to its end, or closed. */
  private final class ResponseBody extends IncomingBody {
    private final ResponseDecoder decoder;
    private final ResponseDecoder.Head head;

    ResponseBody(ConnectionPool.UpstreamConnection connection, ResponseDecoder.Head head) {
      super(connection.socket(), connection.decoder(), upstreams.timeout());
      this.decoder = connection.decoder();
      this.head = head;
    }

    @Override
    public OptionalLong length() {
      return head.length();
    }

    @Override
    void ended() {
      resources.remove(this);
      if (sentWhole && head.keepAlive() && decoder.isBetweenMessages() && !decoder.ended()) {
        lease.recycle();
      } else {
        lease.close();
      }
    }

    @Override
    Throwable broke(Throwable cause) {
      resources.remove(this);
      lease.close();
      return explain(cause);
    }

    /** If the rest has arrived already, the connection is good for another call. */
    @Override
    public void close() {
      if (isSettled()) {
        return;
      }
      super.close();
      try {
        while (decoder.hasPiece() && decoder.takePiece().isPresent()) {
          // Skip it.
        }
      } catch (HttpException _) {
        // Then the decoder is not between messages, and the connection is closed.
      }
      ended();
    }
  }
}
