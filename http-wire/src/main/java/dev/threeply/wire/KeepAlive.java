package dev.threeply.wire;

import dev.threeply.api.Headers;
import java.util.List;

/** RFC 9112, section 9.3: HTTP/1.1 persists unless told not to, HTTP/1.0 only when told to. */
final class KeepAlive {
  private KeepAlive() {}

  static boolean isWanted(boolean http11, Headers headers) {
    List<String> options = headers.tokens("Connection");
    return !options.contains("close") && (http11 || options.contains("keep-alive"));
  }
}
