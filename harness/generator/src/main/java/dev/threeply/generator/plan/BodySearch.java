package dev.threeply.generator.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** Looks for a text in a body that arrives in pieces and is not kept (Knuth, Morris and Pratt). */
public final class BodySearch {
  /** The text, and for each of its prefixes the longest shorter prefix that also ends it. */
  public static final class Text {
    private final byte[] bytes;
    private final int[] fallback;

    Text(String text) {
      bytes = text.getBytes(UTF_8);
      fallback = new int[bytes.length];
      for (int i = 1; i < bytes.length; i++) {
        fallback[i] = extend(fallback[i - 1], bytes[i]);
      }
    }

    private int extend(int matched, byte next) {
      int length = matched;
      while (length > 0 && bytes[length] != next) {
        length = fallback[length - 1];
      }
      return bytes[length] == next ? length + 1 : 0;
    }
  }

  private Text text = new Text("");
  private int matched;
  private long length;

  public void begin(Text sought) {
    text = sought;
    matched = 0;
    length = 0;
  }

  /** Consumes the next bytes of the buffer as part of the body. */
  public void take(ByteBuffer in, int count) {
    int end = in.position() + count;
    for (int i = in.position(); i < end && !found(); i++) {
      matched = text.extend(matched, in.get(i));
    }
    in.position(end);
    length += count;
  }

  public boolean found() {
    return matched == text.bytes.length;
  }

  public long length() {
    return length;
  }
}
