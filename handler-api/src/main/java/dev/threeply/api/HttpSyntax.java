package dev.threeply.api;

/** Which characters RFC 9110 allows where. */
final class HttpSyntax {
  private static final boolean[] TOKEN = new boolean[128];

  static {
    for (char c = '!'; c <= '~'; c++) {
      TOKEN[c] = "\"(),/:;<=>?@[\\]{}".indexOf(c) < 0;
    }
  }

  private HttpSyntax() {}

  static void checkToken(String what, String text) {
    boolean valid = !text.isEmpty();
    for (int i = 0; valid && i < text.length(); i++) {
      valid = text.charAt(i) < TOKEN.length && TOKEN[text.charAt(i)];
    }
    if (!valid) {
      throw new IllegalArgumentException(what + " holds only letters, digits and !#$%&'*+-.^_`|~");
    }
  }

  static void checkField(String name, String value) {
    checkToken("a header's name", name);
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if ((c < ' ' && c != '\t') || c == 0x7f || c > 0xff) {
        throw new IllegalArgumentException(
            "header %s can't hold the character U+%04X".formatted(name, (int) c));
      }
    }
  }
}
