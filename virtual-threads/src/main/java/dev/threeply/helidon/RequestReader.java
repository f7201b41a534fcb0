package dev.threeply.helidon;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.threeply.api.Activity;
import dev.threeply.api.Body;
import dev.threeply.api.Headers;
import dev.threeply.api.HttpException;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.SocketFailure;
import dev.threeply.core.TimedSocket;
import dev.threeply.wire.RequestHead;
import io.helidon.common.buffers.BufferData;
import io.helidon.common.buffers.DataReader;
import io.helidon.common.buffers.LazyString;
import io.helidon.http.DirectHandler;
import io.helidon.http.Header;
import io.helidon.http.RequestException;
import io.helidon.http.Status;
import io.helidon.webserver.CloseConnectionException;
import io.helidon.webserver.http.ServerRequest;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The reader that Helidon's parser pulls from. It adds deadlines for a head, lets HTTP/1.0 pass,
 * and limits a chunk's size. Each override relies on how Helidon 4.5.0 calls it, as its comment
 * says.
 */
final class RequestReader extends DataReader {
  private static final int LONGEST_CHUNK_LINE = 1024;
  private static final String HTTP_10 = " HTTP/1.0";

  private final ClientConnection client;
  private boolean inHead = true;
  private boolean inChunk;
  private @Nullable String requestLine;
  private boolean http10;

  @SuppressWarnings("removal") // A subclass has no other constructor to call.
  RequestReader(Supplier<byte[]> socket, ClientConnection client) {
    super(socket);
    this.client = client;
  }

  /**
   * Gives the head that Helidon has parsed, once it has passed the rules that all engines apply.
   */
  RequestHead headOf(ServerRequest request) {
    inHead = false;
    client.headArrived();
    var fields = new ArrayList<String>();
    for (Header header : request.headers()) {
      for (int i = 0; i < header.valueCount(); i++) {
        fields.add(header.name());
        fields.add(i == 0 ? header.get() : header.allValues().get(i));
      }
    }
    // Helidon's own method is in upper case, and its own target has lost what is not ASCII.
    String line = requireNonNull(requestLine);
    int space = line.indexOf(' ');
    String target = line.substring(space + 1, line.length() - HTTP_10.length());
    try {
      return RequestHead.of(line.substring(0, space), target, !http10, Headers.of(fields));
    } catch (IllegalArgumentException forbidden) {
      throw new HttpException(400, "a header holds a forbidden character", forbidden);
    }
  }

  void expectNextRequest() {
    inHead = true;
    requestLine = null;
    // With the flag set, Helidon's loop would send a 500 that no request has asked for.
    TimedSocket.clearInterrupt();
  }

  /** Helidon reads from the socket in here, and nowhere else. */
  @Override
  public void pullData() {
    if (inHead) {
      client.awaitHead(requestLine != null || available() > 0);
      client.trace().mark(Activity.WAIT);
    }
    TimedSocket.clearInterrupt();
    try {
      super.pullData();
    } catch (InsufficientDataAvailableException | UncheckedIOException closed) {
      SocketFailure failure = client.socket().failure(closed);
      if (client.headTimedOut(failure)) {
        throw RequestException.builder()
            .type(DirectHandler.EventType.BAD_REQUEST)
            .status(Status.REQUEST_TIMEOUT_408)
            .message("the request took too long to arrive")
            .build();
      }
      throw new CloseConnectionException("the client sends no more", failure);
    }
    client.trace().mark(Activity.READ_REQUEST);
  }

  /** Helidon's first call for a request takes the request line. It would refuse HTTP/1.0 there. */
  @Override
  public byte[] readBytes(int length) {
    byte[] bytes = super.readBytes(length);
    if (requestLine == null) {
      client.trace().mark(Activity.PARSE);
      requestLine = new String(bytes, UTF_8);
      http10 = requestLine.endsWith(HTTP_10);
      if (http10) {
        bytes[length - 1] = '1';
      }
    }
    return bytes;
  }

  /** Helidon reads a header's value with this, and would lose the bytes that are not ASCII. */
  @Override
  public LazyString readLazyString(Charset charset, int length) {
    return super.readLazyString(ISO_8859_1, length);
  }

  /** Helidon reads a chunk's size with this, and would take a line of any length, or a sign. */
  @Override
  public String readLine() {
    if (findNewLine(LONGEST_CHUNK_LINE) == LONGEST_CHUNK_LINE || lookup() == '+') {
      throw new HttpException(400, "the body is badly framed");
    }
    String line = super.readLine();
    inChunk = !line.isEmpty();
    return line;
  }

  /** Helidon reads a whole chunk into memory with this, and would not check what follows it. */
  @Override
  public BufferData readBuffer(int length) {
    if (inChunk && length > Body.BUFFER_LIMIT) {
      throw new HttpException(
          413, "a chunk is larger than the limit of " + Body.BUFFER_LIMIT + " bytes");
    }
    BufferData data = super.readBuffer(length);
    if (inChunk && !startsWithNewLine()) {
      throw new HttpException(400, "the body is badly framed");
    }
    return data;
  }
}
