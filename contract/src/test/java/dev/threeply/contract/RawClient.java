package dev.threeply.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A strict little client that shares no code with the engines. One char is one byte. */
final class RawClient implements AutoCloseable {
  final Socket socket = new Socket();
  private final InputStream in;

  RawClient(InetSocketAddress server) throws IOException {
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(60_000);
    socket.connect(server);
    in = new BufferedInputStream(socket.getInputStream());
  }

  static String head(String method, String target, String... headers) {
    String lines = Stream.of(headers).map(line -> line + "\r\n").collect(Collectors.joining());
    return method + " " + target + " HTTP/1.1\r\nHost: test\r\n" + lines + "\r\n";
  }

  static String post(String target, String body) {
    return head("POST", target, "Content-Length: " + body.length()) + body;
  }

  RawClient send(String bytes) throws IOException {
    socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    return this;
  }

  Answer get(String target, String... headers) throws IOException {
    return send(head("GET", target, headers)).read();
  }

  Answer read() throws IOException {
    Answer head = readHead();
    var body = new StringBuilder();
    if (head.header("content-length") != null) {
      body.append(bytes(Integer.parseInt(head.header("content-length"))));
    } else if ("chunked".equals(head.header("transfer-encoding"))) {
      for (String chunk = chunk(); !chunk.isEmpty(); chunk = chunk()) {
        body.append(chunk);
      }
    } else if (head.status() >= 200 && head.status() != 204 && head.status() != 304) {
      body.append(rest());
    }
    return new Answer(head.status(), head.headers(), body.toString());
  }

  Answer readHead() throws IOException {
    String statusLine = line();
    assertThat(statusLine).matches("HTTP/1\\.1 \\d{3} .*");
    var headers = new TreeMap<String, String>();
    for (String line = line(); !line.isEmpty(); line = line()) {
      int colon = line.indexOf(": ");
      headers.merge(
          line.substring(0, colon).toLowerCase(Locale.ROOT),
          line.substring(colon + 2),
          (a, b) -> a + "\n" + b);
    }
    return new Answer(Integer.parseInt(statusLine.substring(9, 12)), headers, "");
  }

  String chunk() throws IOException {
    String chunk = bytes(Integer.parseInt(line(), 16));
    assertThat(line()).isEmpty();
    return chunk;
  }

  String bytes(int count) throws IOException {
    byte[] bytes = in.readNBytes(count);
    if (bytes.length < count) {
      throw new EOFException();
    }
    return new String(bytes, ISO_8859_1);
  }

  /** All that comes until the server closes. */
  String rest() throws IOException {
    return new String(in.readAllBytes(), ISO_8859_1);
  }

  private String line() throws IOException {
    var line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException("after '" + line + "'");
      }
      line.append((char) next);
    }
    assertThat(line).endsWith("\r");
    return line.substring(0, line.length() - 1);
  }

  /** Leaves with a reset, as a crashed client does. */
  void abort() throws IOException {
    socket.setSoLinger(true, 0);
    socket.close();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
