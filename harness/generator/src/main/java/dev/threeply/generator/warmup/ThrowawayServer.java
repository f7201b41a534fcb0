package dev.threeply.generator.warmup;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.threeply.generator.plan.Origin;
import dev.threeply.generator.plan.Plan;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.net.ServerSocketFactory;

/**
 * A loopback server for the generator to practise on. It takes each read for one request, and its
 * responses vary, so that the compiled code expects whatever a real server may send.
 */
final class ThrowawayServer implements AutoCloseable {
  static final String BODY = "0123456789".repeat(10);
  private static final String SIZED = "Content-Length: " + BODY.length() + "\r\n\r\n" + BODY;
  private static final String CHUNKED =
      "Transfer-Encoding: chunked\r\n\r\n64\r\n" + BODY + "\r\n0\r\n\r\n";

  /** The generator tells headers apart by the length of their names, so many lengths are here. */
  private static final String HEADERS =
      """
      Server: warm-up/1.0\r
      Date: Thu, 01 Jan 2026 00:00:00 GMT\r
      Content-Type: text/plain; charset=utf-8\r
      Last-Modified: Thu, 01 Jan 2026 00:00:00 GMT\r
      Keep-Alive: timeout=60\r
      Content-Digest: none\r
      Content-Languages: en\r
      ETag: "1"\r
      """;

  /** Like real servers, it ends a kept-alive connection now and then. */
  private static final int REQUESTS_PER_CONNECTION = 100;

  private final ServerSocket listener;
  private final Origin.Scheme scheme;
  private final int requestsPerConnection;
  private final boolean hasBodies;

  /** The plan may have at most as many connections as there are threads. */
  ThrowawayServer(Plan plan, int threads) throws IOException {
    scheme = plan.origin().scheme();
    requestsPerConnection = plan.has(Plan.Option.NEW_CONNECTIONS) ? 1 : REQUESTS_PER_CONNECTION;
    hasBodies = !plan.targets().getFirst().message().method().equals("HEAD");
    ServerSocketFactory factory =
        scheme == Origin.Scheme.HTTPS
            ? SelfSignedCertificate.serverContext().getServerSocketFactory()
            : ServerSocketFactory.getDefault();
    listener = factory.createServerSocket(0, 128, InetAddress.getLoopbackAddress());
    List<byte[]> middle = responses("keep-alive");
    List<byte[]> last = responses("close");
    for (int i = 0; i < threads; i++) {
      Thread.ofPlatform().name("warm-up-server").daemon().start(() -> serve(middle, last));
    }
  }

  Origin origin() {
    return new Origin(scheme, listener.getInetAddress().getHostAddress(), listener.getLocalPort());
  }

  private List<byte[]> responses(String connection) {
    String field = "Connection: " + connection + "\r\n";
    return Stream.of(
            "HTTP/1.1 200 OK\r\n" + HEADERS + field + SIZED,
            "HTTP/1.0 200 OK\r\n" + (field + SIZED).toLowerCase(Locale.ROOT),
            "HTTP/1.1 200 \r\n" + field + HEADERS + CHUNKED)
        .map(
            response ->
                hasBodies ? response : response.substring(0, response.indexOf("\r\n\r\n") + 4))
        .map(response -> response.getBytes(US_ASCII))
        .toList();
  }

  private void serve(List<byte[]> middle, List<byte[]> last) {
    byte[] request = new byte[64 * 1024];
    int served = 0;
    while (!listener.isClosed()) {
      try (Socket socket = listener.accept()) {
        socket.setTcpNoDelay(true);
        // Closing with a reset leaves no port in TIME_WAIT for the real run to miss.
        socket.setSoLinger(true, 0);
        InputStream in = socket.getInputStream();
        OutputStream out = socket.getOutputStream();
        for (int left = requestsPerConnection; left > 0 && in.read(request) > 0; left--) {
          out.write((left > 1 ? middle : last).get(served++ % middle.size()));
        }
      } catch (IOException closed) {
        // The generator closed this connection, or the warm-up is over.
      }
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
