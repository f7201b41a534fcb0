package dev.threeply.helidon;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.threeply.api.HttpException;
import dev.threeply.core.HttpSession;
import dev.threeply.core.TimedSocket;
import dev.threeply.wire.InputBuffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Feeds Helidon one request at a time, and only those with a plain HTTP/1.1 head. A head stays in
 * the input buffer until it is {@linkplain #accept accepted}, so other code can still read it
 * afresh.
 */
final class HeadGate {
  static final int LONGEST_HEAD = 8 * 1024;

  private static final String VERSION = " HTTP/1.1\r\n";

  private final HttpSession session;
  private final TimedSocket socket;
  private byte @Nullable [] offered;
  private String requestLine = "";
  private long bodyLeft;

  HeadGate(HttpSession session, TimedSocket socket) {
    this.session = session;
    this.socket = socket;
  }

  /** Helidon's next bytes: a whole head, or a piece of the accepted request's body. */
  byte[] next() {
    if (bodyLeft > 0) {
      return bodyPiece();
    }
    int length = offered == null ? awaitPlainHead() : 0;
    if (length == 0) {
      throw new Leave(Leave.To.SHARED_CODE);
    }
    session.headArrived();
    ByteBuffer unread = session.input().unread();
    offered = new byte[length];
    unread.get(unread.position(), offered);
    return offered;
  }

  /** The length of the next head, or 0 if it is of another kind or never arrives whole. */
  private int awaitPlainHead() {
    int lineStart = 0;
    ByteBuffer unread = session.input().unread();
    for (int i = 0; i < LONGEST_HEAD; i++) {
      while (i == unread.remaining()) {
        if (!session.receiveUndecoded()) {
          return 0;
        }
        unread = session.input().unread();
      }
      byte next = unread.get(unread.position() + i);
      if (next == '\n') {
        if (i == 0
            || unread.get(unread.position() + i - 1) != '\r'
            || (lineStart == 0 && !takeRequestLine(unread, i + 1))) {
          return 0;
        }
        if (i == lineStart + 1) {
          return i + 1;
        }
        lineStart = i + 1;
      } else if (next < ' ' && next != '\r') {
        return 0; // a control character, or not ASCII, which Helidon would turn into "?"
      }
    }
    return 0;
  }

  private boolean takeRequestLine(ByteBuffer unread, int length) {
    requestLine =
        new String(unread.array(), unread.arrayOffset() + unread.position(), length, ISO_8859_1);
    return requestLine.endsWith(VERSION);
  }

  /** As it was sent: Helidon's own is put into upper case. */
  String method() {
    return requestLine.substring(0, requestLine.indexOf(' '));
  }

  /** As it was sent: Helidon's own is normalised. */
  String target() {
    return requestLine.substring(
        requestLine.indexOf(' ') + 1, requestLine.length() - VERSION.length());
  }

  /** Uses the head up: Helidon will serve this request, whose body has this length. */
  void accept(long bodyLength) {
    ByteBuffer unread = session.input().unread();
    unread.position(unread.position() + requireNonNull(offered).length);
    offered = null;
    bodyLeft = bodyLength;
  }

  private byte[] bodyPiece() {
    InputBuffer input = session.input();
    try {
      if (!input.unread().hasRemaining()) {
        input.fill(socket);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (input.ended()) {
      throw new HttpException(400, "the body is cut short or badly framed");
    }
    byte[] piece = new byte[(int) Math.min(bodyLeft, input.unread().remaining())];
    input.unread().get(piece);
    bodyLeft -= piece.length;
    return piece;
  }
}
