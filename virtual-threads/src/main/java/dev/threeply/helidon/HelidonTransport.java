package dev.threeply.helidon;

import static java.nio.channels.SelectionKey.OP_READ;
import static java.util.Objects.requireNonNull;

import dev.threeply.api.Body;
import dev.threeply.api.HttpException;
import dev.threeply.api.Task;
import dev.threeply.api.WholeBody;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.SocketWait;
import dev.threeply.core.Transport;
import dev.threeply.wire.Framing;
import dev.threeply.wire.RequestHead;
import dev.threeply.wire.ResponseHead;
import io.helidon.common.buffers.BufferData;
import io.helidon.common.buffers.DataReader;
import io.helidon.http.HeaderNames;
import io.helidon.http.RequestException;
import io.helidon.http.Status;
import io.helidon.webserver.CloseConnectionException;
import io.helidon.webserver.http.RoutingResponse;
import io.helidon.webserver.http.ServerRequest;
import io.helidon.webserver.http.ServerResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a request's body from Helidon, and writes the response through it. */
@SuppressWarnings("ArrayRecordComponent") // Transports are never compared.
record HelidonTransport(
    DeadlineContext context, @Nullable InputStream body, byte[] piece, ServerResponse response)
    implements Transport {
  /** Helidon reads this much from a socket at once. */
  private static final int READ_BYTES = 8 * 1024;

  /** Helidon copies all that it is given at once, so a large body is given in pieces. */
  private static final int WRITE_BYTES = 64 * 1024;

  private static final Task<Boolean> SENT = Task.done(true);

  private static final byte[] NOTHING = {};

  static HelidonTransport of(
      DeadlineContext context, RequestHead head, ServerRequest request, ServerResponse response) {
    if (!head.hasBody()) {
      return new HelidonTransport(context, null, NOTHING, response);
    }
    // Helidon says "100 Continue" when the body is opened. The exchange decides when that is due.
    InputStream body = context.withoutWriting(request.content()::inputStream);
    byte[] piece = new byte[(int) Math.min(READ_BYTES, head.length().orElse(READ_BYTES))];
    return new HelidonTransport(context, body, piece, response);
  }

  @Override
  public Task<Optional<ByteBuffer>> readBody() {
    ClientConnection client = context.client;
    return new SocketWait<>(client.socket(), OP_READ, client.timeouts().read(), this::readPiece);
  }

  private Optional<ByteBuffer> readPiece() throws IOException {
    try {
      int count = requireNonNull(body).read(piece);
      return count < 0 ? Optional.empty() : Optional.of(ByteBuffer.wrap(piece, 0, count));
    } catch (CloseConnectionException closed) {
      throw context.client.socket().failure(closed);
    } catch (RequestException
        | NumberFormatException
        | DataReader.IncorrectNewLineException malformed) {
      throw new HttpException(400, "the body is badly framed", malformed);
    }
  }

  @Override
  public Task<?> sendContinue() {
    try {
      context.writeNow(BufferData.create(ResponseHead.CONTINUE));
      return SENT;
    } catch (UncheckedIOException broken) {
      return Task.failed(context.client.socket().failure(broken));
    }
  }

  @Override
  public Task<?> write(ResponseHead head, Body content) {
    head.forEachHeader((name, value) -> response.headers().add(HeaderCache.get(name, value)));
    response.status(Status.create(head.status()));
    if (head.framing() == Framing.LENGTH
        && content instanceof WholeBody whole
        && whole.content().remaining() <= WRITE_BYTES) {
      try {
        response.send(whole.content().array());
        return SENT;
      } catch (CloseConnectionException broken) {
        return socketFailed(broken);
      }
    }
    return Task.defer(() -> stream(head, content))
        .recover(CloseConnectionException.class, this::socketFailed);
  }

  private Task<Boolean> socketFailed(CloseConnectionException cause) {
    return Task.failed(context.client.socket().failure(cause));
  }

  private Task<Boolean> stream(ResponseHead head, Body content) throws IOException {
    // Helidon sends chunks unless it sees a length when the stream is opened. For a response with
    // neither, it is shown a length that is removed before the head is written.
    boolean undeclared = head.length().isEmpty() && head.framing() != Framing.CHUNKED;
    if (undeclared) {
      response.headers().contentLength(Long.MAX_VALUE);
    }
    OutputStream out = response.outputStream();
    if (undeclared) {
      response.headers().remove(HeaderNames.CONTENT_LENGTH);
    }
    if (head.framing() == Framing.NONE) {
      out.write(NOTHING); // This sends the head.
      return commit();
    }
    // Reading a body uses it up, and one in memory may have to answer other requests too.
    Body pieces = content instanceof WholeBody whole ? Body.of(whole.content().array()) : content;
    return pieces.forEach(piece -> copy(piece.slice(), out)).then(_ -> commit());
  }

  private static void copy(ByteBuffer content, OutputStream out) {
    try {
      while (content.hasRemaining()) {
        byte[] bytes = new byte[Math.min(WRITE_BYTES, content.remaining())];
        content.get(bytes);
        out.write(bytes);
        out.flush();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Task<Boolean> commit() {
    ((RoutingResponse) response).commit();
    return SENT;
  }
}
