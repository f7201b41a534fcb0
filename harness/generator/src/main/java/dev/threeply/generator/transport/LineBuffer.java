package dev.threeply.generator.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Collects lines that may arrive in pieces, and reads the newest without making a string of it. */
final class LineBuffer {
  static final int MOST_BYTES = 256 * 1024;

  private static final long EACH_BYTE = 0x0101010101010101L;

  private byte[] bytes = new byte[0];
  private int size;

  /** Where the newest line starts, and where it ends before any trailing white space. */
  private int start;

  private int end;
  private boolean whole = true;

  void clear() {
    size = 0;
    whole = true;
  }

  /** Consumes bytes up to the next line feed, and tells whether there was one. */
  boolean read(ByteBuffer in) throws ProtocolException {
    if (whole) {
      start = size;
    }
    int feed = lineFeed(in);
    whole = feed < in.limit();
    append(in, feed - in.position() + (whole ? 1 : 0));
    end = size;
    while (whole && end > start && isSpace(bytes[end - 1])) {
      end--;
    }
    return whole;
  }

  /**
   * Where the next line feed is, or the limit. Skips eight bytes at a time while they hold none.
   */
  private static int lineFeed(ByteBuffer in) {
    int index = in.position();
    while (index <= in.limit() - Long.BYTES
        && !hasZeroByte(in.getLong(index) ^ ('\n' * EACH_BYTE))) {
      index += Long.BYTES;
    }
    while (index < in.limit() && in.get(index) != '\n') {
      index++;
    }
    return index;
  }

  /** Taking 1 from a byte sets a top bit that it didn't have only if the byte was 0. */
  private static boolean hasZeroByte(long bytes) {
    return ((bytes - EACH_BYTE) & ~bytes & (EACH_BYTE << 7)) != 0;
  }

  private void append(ByteBuffer in, int count) throws ProtocolException {
    if (size + count > MOST_BYTES) {
      throw new ProtocolException("headers of more than " + MOST_BYTES / 1024 + " KiB");
    }
    if (size + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + count, size + size / 2));
    }
    in.get(bytes, size, count);
    size += count;
  }

  int length() {
    return end - start;
  }

  /** The byte at this place in the line, or 0 past its end. */
  int at(int index) {
    return index < length() ? bytes[start + index] & 0xff : 0;
  }

  /** Whether the line has this word, in any letter case, at this place. */
  boolean has(int index, String lowerCase) {
    for (int i = 0; i < lowerCase.length(); i++) {
      int letter = at(index + i);
      if ((letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter) != lowerCase.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Where the next item of a list starts, from this place on. */
  int nextItem(int from) {
    int index = from;
    while (at(index) == ',' || isSpace(at(index))) {
      index++;
    }
    return index;
  }

  /** Where the item that starts here ends. */
  int itemEnd(int from) {
    int index = from;
    while (!endsItem(index)) {
      index++;
    }
    return Math.max(index, from + 1);
  }

  private boolean endsItem(int index) {
    int b = at(index);
    return index >= length() || b == ',' || b == ';' || isSpace(b);
  }

  /** Whether the item that starts here is this word. */
  boolean isItem(int from, String lowerCase) {
    return has(from, lowerCase) && endsItem(from + lowerCase.length());
  }

  /** The item that starts here, as a number. */
  long number(int from, int radix, String what) throws ProtocolException {
    long number = 0;
    for (int index = from, last = itemEnd(from); index < last; index++) {
      int digit = Character.digit(at(index), radix);
      if (digit < 0 || number >= Long.MAX_VALUE / 16) {
        throw new ProtocolException("bad " + what);
      }
      number = number * radix + digit;
    }
    return number;
  }

  /** All the lines since the last {@link #clear}. */
  String text() {
    return new String(bytes, 0, size, ISO_8859_1);
  }

  static boolean isSpace(int b) {
    return b == ' ' || b == '\t' || b == '\r' || b == '\n';
  }
}
