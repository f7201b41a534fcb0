package dev.threeply.core;

import static java.util.Objects.requireNonNull;

import dev.threeply.api.Body;
import dev.threeply.api.Call;
import dev.threeply.api.HttpException;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import dev.threeply.api.WholeBody;
import dev.threeply.core.ConnectionPool.UpstreamConnection;
import dev.threeply.wire.ResponseDecoder;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One fetch on a leased connection: connect if need be, send the call, and read the answer. */
final class UpstreamCall {
  /** RFC 9110, section 9.2.2: sending these twice does no more than sending them once. */
  private static final Set<String> IDEMPOTENT =
      Set.of("GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE");

  private final UpstreamClient client;
  private final Call call;
  private final ConnectionPool.Lease lease;
  private final RequestScope scope;
  private final BackgroundRunner background;
  private @Nullable Upload upload;

  UpstreamCall(
      UpstreamClient client,
      Call call,
      ConnectionPool.Lease lease,
      RequestScope scope,
      BackgroundRunner background) {
    this.client = client;
    this.call = call;
    this.lease = lease;
    this.scope = scope;
    this.background = background;
  }

  Task<Response> perform() {
    return Task.defer(this::sendOnIdleOrNewConnection)
        .then(this::response)
        .recover(cause -> Task.failed(closeAfterFailure(cause)));
  }

  /**
   * An upstream may close an idle connection at any time, with a 408 or without a word. If that
   * crosses the call, the call is sent again on a new connection, provided that this is harmless.
   */
  private Task<ResponseDecoder.Head> sendOnIdleOrNewConnection() {
    UpstreamConnection idle = lease.connection;
    boolean repeatable = IDEMPOTENT.contains(call.method()) && call.body() instanceof WholeBody;
    // Bytes that arrived before the call are no answer to it. Looking for a close as well takes
    // more system calls, so that is done only for a call that can't be repeated.
    if (idle == null
        || (repeatable ? idle.socket().hasUnreadBytes() : !isOpenAndSilent(idle.socket()))) {
      return sendOnNewConnection();
    }
    if (!repeatable) {
      return exchange(idle);
    }
    Task<ResponseDecoder.Head> again = Task.defer(this::sendOnNewConnection);
    return exchange(idle)
        .map(head -> head.status() == 408 ? again : Task.done(head))
        .recover(
            SocketFailure.class,
            failure ->
                !failure.timedOut() && idle.decoder().isBetweenMessages()
                    ? Task.done(again)
                    : Task.failed(failure))
        .then(next -> next);
  }

  private static boolean isOpenAndSilent(TimedSocket socket) {
    SocketChannel channel = socket.channel();
    boolean blocking = channel.isBlocking();
    try {
      channel.configureBlocking(false);
      boolean silent = socket.read(ByteBuffer.allocate(1)) == 0;
      channel.configureBlocking(blocking);
      return silent;
    } catch (IOException _) {
      return false;
    }
  }

  private Task<ResponseDecoder.Head> sendOnNewConnection() {
    lease.disconnect();
    return client
        .connect(ConnectionPool.Origin.of(call.url()))
        .map(socket -> lease.connection = new UpstreamConnection(socket, new ResponseDecoder()))
        .then(this::exchange);
  }

  /** Starts to send the call, and waits for the head of the answer. */
  private Task<ResponseDecoder.Head> exchange(UpstreamConnection connection) {
    TimedSocket socket = connection.socket();
    ResponseDecoder decoder = connection.decoder();
    upload = new Upload(new WireWriter(socket, client.timeout()), scope);
    return upload
        .start(call, background)
        .then(_ -> socket.receive(decoder, client.timeout(), () -> nextHead(decoder)));
  }

  private ResponseDecoder.@Nullable Head nextHead(ResponseDecoder decoder) throws SocketFailure {
    ResponseDecoder.Head head = decoder.nextHead(call.method());
    if (head == null && decoder.ended()) {
      throw new SocketFailure(new EOFException("it closed the connection without an answer"));
    }
    return head;
  }

  private Task<Response> response(ResponseDecoder.Head head) {
    Upload sending = requireNonNull(upload);
    if (head.status() >= 300) {
      sending.reject();
    }
    var body = new ResponseBody(requireNonNull(lease.connection), head, sending);
    if (head.length().orElse(-1) == 0) {
      return body.next().map(_ -> new Response(head.status(), head.headers(), Body.empty()));
    }
    scope.resources().add(body);
    return Task.done(new Response(head.status(), head.headers(), body));
  }

  /** Closes the connection, and returns what the handler is told. */
  private Throwable closeAfterFailure(Throwable cause) {
    Optional<Throwable> bodyFailure = upload == null ? Optional.empty() : upload.bodyFailure();
    lease.close();
    if (upload != null
        && (cause instanceof TimeoutException || cause instanceof CancellationException)) {
      upload.cancel();
      return cause;
    }
    return bodyFailure.orElseGet(() -> explain(cause));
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

  /** The answer's body. It holds the connection until it has been read to its end, or closed. */
  private final class ResponseBody extends IncomingBody {
    private final ResponseDecoder decoder;
    private final ResponseDecoder.Head head;
    private final Upload sending;

    ResponseBody(UpstreamConnection connection, ResponseDecoder.Head head, Upload sending) {
      super(() -> connection.socket().receivePiece(connection.decoder(), client.timeout()));
      this.decoder = connection.decoder();
      this.head = head;
      this.sending = sending;
    }

    @Override
    public OptionalLong length() {
      return head.length();
    }

    /**
     * An upstream that answers early with a 2xx still gets the whole call before this body ends.
     */
    @Override
    Task<Optional<ByteBuffer>> read() {
      return sending.sentWhole() ? super.read() : super.read().then(this::afterUploadIfLast);
    }

    private Task<Optional<ByteBuffer>> afterUploadIfLast(Optional<ByteBuffer> piece) {
      return piece.isEmpty() && head.status() < 300
          ? sending.awaitEnd().map(_ -> piece)
          : Task.done(piece);
    }

    @Override
    void ended() {
      scope.resources().remove(this);
      if (sending.isStillWanted()) {
        sending.whenEnded(lease::close);
      } else if (sending.sentWhole()
          && head.keepAlive()
          && decoder.isBetweenMessages()
          && !decoder.ended()) {
        lease.recycle();
      } else {
        lease.close();
      }
    }

    @Override
    Throwable onFailure(Throwable cause) {
      scope.resources().remove(this);
      return closeAfterFailure(cause);
    }

    /** If the rest has arrived already, the connection is good for another call. */
    @Override
    public void close() {
      if (isOver()) {
        return;
      }
      super.close();
      try {
        while (decoder.hasPiece() && decoder.takePiece().isPresent()) {
          // The piece is skipped.
        }
      } catch (HttpException _) {
        // Then the decoder is not between messages, and the connection is closed.
      }
      ended();
    }
  }
}
