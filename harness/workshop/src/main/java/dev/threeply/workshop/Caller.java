package dev.threeply.workshop;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;

/** Sends one request on a plain socket, so that no HTTP client changes its bytes or timing. */
public final class Caller implements AutoCloseable {
  private final Socket socket = new Socket();

  public Caller() throws IOException {
    socket.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
    socket.setSoTimeout(15_000);
  }

  /** All that comes back for a GET in this version of HTTP, head included. */
  public static String raw(URI url, String version) throws IOException {
    try (var caller = new Caller()) {
      caller.connect(url);
      caller.send(url, version);
      return caller.answer();
    }
  }

  /** The body of the answer to a GET. */
  public static String text(URI url) throws IOException {
    return raw(url, "1.0").split("\r\n\r\n", 2)[1];
  }

  public int localPort() {
    return socket.getLocalPort();
  }

  public void connect(URI server) throws IOException {
    socket.connect(new InetSocketAddress(server.getHost(), server.getPort()));
  }

  /** Sends a GET, and then closes its own side, so the server closes after the answer. */
  public void send(URI url, String version) throws IOException {
    String target = url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
    String head = "GET %s HTTP/%s\r\nHost: %s\r\n\r\n".formatted(target, version, url.getHost());
    socket.getOutputStream().write(head.getBytes(US_ASCII));
    socket.shutdownOutput();
  }

  public String answer() throws IOException {
    return new String(socket.getInputStream().readAllBytes(), UTF_8);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
