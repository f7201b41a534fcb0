package dev.threeply.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Collects lines that may arrive in pieces, and reads the newest without making a string of it. */
final class Lines {
  static final int MOST_BYTES = 256 * 1024;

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
    int feed = in.position();
    while (feed < in.limit() && in.get(feed) != '\n') {
      feed++;
    }
    whole = feed < in.limit();
    append(in, feed - in.position() + (whole ? 1 : 0));
    end = size;
    while (whole && end > start && isSpace(bytes[end - 1])) {
      end--;
    }
    return whole;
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
    while (index < length() && at(index) != ',' && at(index) != ';' && !isSpace(at(index))) {
      index++;
    }
    return Math.max(index, from + 1);
  }

  /** Whether the item that starts here is this word. */
  boolean isItem(int from, String lowerCase) {
    return itemEnd(from) - from == lowerCase.length() && has(from, lowerCase);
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
