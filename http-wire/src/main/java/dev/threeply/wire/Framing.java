package dev.threeply.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;

/** How the reader of a message learns where its body ends. */
public enum Framing {
  /** There is no body. */
  NONE,
  /** By Content-Length. */
  LENGTH,
  /** Each piece says its size, and a last one says 0. */
  CHUNKED,
  /** The connection closes. HTTP/1.0 has no other way to end a body of unknown size. */
  UNTIL_CLOSE;

  private static final byte[] CRLF = "\r\n".getBytes(US_ASCII);
  private static final byte[] LAST_CHUNK = "0\r\n\r\n".getBytes(US_ASCII);

  /** The bytes that send a piece, which isn't empty. The head, if still unsent, goes first. */
  public OutputBuffer piece(String head, ByteBuffer piece) {
    return this == CHUNKED
        ? OutputBuffer.of(head + Integer.toHexString(piece.remaining()) + "\r\n", piece, CRLF)
        : OutputBuffer.of(head, piece);
  }

  /** The bytes that end the body. The head, if still unsent, goes first. */
  public OutputBuffer end(String head) {
    return this == CHUNKED
        ? OutputBuffer.of(head, ByteBuffer.wrap(LAST_CHUNK))
        : OutputBuffer.of(head);
  }
}
