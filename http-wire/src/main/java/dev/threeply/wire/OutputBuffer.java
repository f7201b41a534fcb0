package dev.threeply.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.GatheringByteChannel;
import java.util.Arrays;

/** Bytes on their way out, which may take several writes. */
public final class OutputBuffer {
  /** Up to here, copying everything into one buffer is cheaper than a gathering write. */
  private static final int JOINED_BYTES = 4 * 1024;

  /** The JDK copies all that it is offered to native memory, however little the socket takes. */
  private static final int OFFERED_BYTES = 64 * 1024;

  private static final byte[] NOTHING = {};

  private final ByteBuffer[] parts;

  private OutputBuffer(ByteBuffer... parts) {
    this.parts = parts;
  }

  public static OutputBuffer of(String head) {
    return new OutputBuffer(ByteBuffer.wrap(head.getBytes(ISO_8859_1)));
  }

  public static OutputBuffer of(String head, ByteBuffer content) {
    return of(head, content, NOTHING);
  }

  static OutputBuffer of(String head, ByteBuffer content, byte[] tail) {
    byte[] front = head.getBytes(ISO_8859_1);
    if (content.remaining() > JOINED_BYTES) {
      return new OutputBuffer(ByteBuffer.wrap(front), content.slice(), ByteBuffer.wrap(tail));
    }
    byte[] joined = Arrays.copyOf(front, front.length + content.remaining() + tail.length);
    content.get(content.position(), joined, front.length, content.remaining());
    System.arraycopy(tail, 0, joined, joined.length - tail.length, tail.length);
    return new OutputBuffer(ByteBuffer.wrap(joined));
  }

  public boolean hasRemaining() {
    for (ByteBuffer part : parts) {
      if (part.hasRemaining()) {
        return true;
      }
    }
    return false;
  }

  /** Writes once, and returns how many bytes the channel took. */
  public long writeTo(GatheringByteChannel channel) throws IOException {
    if (parts.length == 1) {
      return channel.write(parts[0]);
    }
    ByteBuffer content = parts[1];
    boolean last = content.capacity() - content.position() <= OFFERED_BYTES;
    content.limit(last ? content.capacity() : content.position() + OFFERED_BYTES);
    long written = channel.write(parts, 0, last ? 3 : 2);
    content.limit(content.capacity());
    return written;
  }
}
