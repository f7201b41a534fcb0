package dev.threeply.api;

import java.net.InetSocketAddress;
import java.net.URI;

/** A running engine. It keeps the JVM alive until it is closed. */
public interface Server extends AutoCloseable {
  /** Where it listens, with the real port if 0 was asked for. */
  InetSocketAddress address();

  /** How many clients are connected now. */
  int connections();

  /** Stops accepting, lets requests in flight finish within the grace time, and closes the rest. */
  @Override
  void close();

  /** Such as {@code http://127.0.0.1:8080/}. */
  default URI url() {
    String host = address().getAddress().getHostAddress();
    String literal = host.contains(":") ? "[" + host + "]" : host;
    return URI.create("http://" + literal + ":" + address().getPort() + "/");
  }
}
