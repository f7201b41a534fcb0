package dev.threeply.wire;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.Optional;

/**
 * Bytes that have arrived and are not yet used. It never waits, so it serves blocking and
 * non-blocking sockets alike: ask for a piece, and {@link #fill} while there is none.
 *
 * <p>This class gives the raw bytes. Its subclasses, the decoders, find HTTP messages in them.
 */
public class InputBuffer {
  /** Most requests fit in this, and ten thousand idle connections stay cheap. */
  private static final int SMALL = 1024;

  private static final int LARGE = Limits.HEAD_BYTES;

  private ByteBuffer buffer = ByteBuffer.allocate(SMALL).limit(0);
  private boolean wasFull;
  private boolean ended;

  /** Reads once. The piece that was taken last is no longer valid afterwards. */
  public final void fill(ReadableByteChannel channel) throws IOException {
    if (wasFull && buffer.capacity() < LARGE) {
      buffer = ByteBuffer.allocate(Math.min(8 * buffer.capacity(), LARGE)).put(buffer);
    } else {
      buffer.compact();
    }
    try {
      ended = channel.read(buffer) < 0;
    } finally {
      wasFull = !buffer.hasRemaining();
      buffer.flip();
    }
  }

  /** The unused bytes themselves: moving the position uses them up. */
  public final ByteBuffer unread() {
    return buffer;
  }

  /** Whether the other side has stopped sending. */
  public final boolean ended() {
    return ended;
  }

  /** Whether {@link #takePiece} can answer now. */
  public boolean hasPiece() {
    return buffer.hasRemaining() || ended;
  }

  /** The next piece, or empty at the end. */
  public Optional<ByteBuffer> takePiece() {
    ByteBuffer piece = buffer.slice();
    buffer.position(buffer.limit());
    return piece.hasRemaining() ? Optional.of(piece) : Optional.empty();
  }
}
