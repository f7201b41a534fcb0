package dev.threeply.workloads;

import dev.threeply.api.Body;
import java.nio.ByteBuffer;

/** The talk's first two programs, on raw TCP. */
public final class Echo {
  private Echo() {}

  public static Body plain(Body input) {
    return Body.of("Echo server\r\n").followedBy(input);
  }

  public static Body upcase(Body input) {
    return plain(input.map(Echo::toUpperCase));
  }

  /** Changes only ASCII letters, because a piece may end in the middle of any other character. */
  private static ByteBuffer toUpperCase(ByteBuffer piece) {
    ByteBuffer upper = ByteBuffer.allocate(piece.remaining());
    while (piece.hasRemaining()) {
      byte b = piece.get();
      upper.put(b >= 'a' && b <= 'z' ? (byte) (b - 'a' + 'A') : b);
    }
    return upper.flip();
  }
}
