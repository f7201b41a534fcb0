package dev.threeply.generator.plan;

import java.util.Locale;

/**
 * The server that a run loads.
 *
 * @param host a name or an address, without the brackets of IPv6
 */
public record Origin(Scheme scheme, String host, int port) {
  /** What is spoken. {@code TCP} is one line each way, after the server's greeting line. */
  public enum Scheme {
    HTTP,
    HTTPS,
    TCP;

    int defaultPort() {
      return this == HTTPS ? 443 : 80;
    }
  }

  /** As in a Host header. */
  String authority() {
    String name = host.contains(":") ? "[" + host + "]" : host;
    return port == scheme.defaultPort() ? name : name + ":" + port;
  }

  @Override
  public String toString() {
    return scheme.name().toLowerCase(Locale.ROOT) + "://" + authority();
  }
}
