package dev.threeply.workloads;

import dev.threeply.api.Headers;
import java.util.Locale;
import java.util.Set;

/**
 * The headers that concern only one connection, which a proxy must not pass on (RFC 9110, 7.6.1).
 */
final class HopByHop {
  /** Host and Expect are here too: they are meant for this server, and the engine acts on them. */
  private static final Set<String> ALWAYS =
      Set.of(
          "connection",
          "expect",
          "host",
          "keep-alive",
          "proxy-authenticate",
          "proxy-authorization",
          "proxy-connection",
          "te",
          "trailer",
          "transfer-encoding",
          "upgrade");

  private HopByHop() {}

  static Headers strip(Headers headers) {
    Set<String> named = Set.copyOf(headers.tokens("Connection"));
    return headers.without(
        name -> {
          String lower = name.toLowerCase(Locale.ROOT);
          return ALWAYS.contains(lower) || named.contains(lower);
        });
  }
}
