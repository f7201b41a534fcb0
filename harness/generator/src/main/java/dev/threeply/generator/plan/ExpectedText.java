package dev.threeply.generator.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A text to look for in a body that arrives in pieces and is not kept (Knuth, Morris and Pratt).
 */
public final class ExpectedText {
  private final byte[] bytes;

  /** For each prefix of the text, the length of the longest shorter prefix that also ends it. */
  private final int[] fallback;

  ExpectedText(String text) {
    bytes = text.getBytes(UTF_8);
    fallback = new int[bytes.length];
    for (int i = 1; i < bytes.length; i++) {
      fallback[i] = extend(fallback[i - 1], bytes[i]);
    }
  }

  public int length() {
    return bytes.length;
  }

  /** Given how many bytes of the text match so far, tells how many match after the next byte. */
  public int extend(int matched, byte next) {
    int length = matched;
    while (length > 0 && bytes[length] != next) {
      length = fallback[length - 1];
    }
    return bytes[length] == next ? length + 1 : 0;
  }
}
