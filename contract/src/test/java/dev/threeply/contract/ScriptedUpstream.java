package dev.threeply.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** An upstream that answers each request head with the next of its replies, byte for byte. */
final class ScriptedUpstream implements AutoCloseable {
  /** At the end of a reply: close the connection after it. */
  static final String CLOSE = "<close>";

  final AtomicInteger accepted = new AtomicInteger();
  final AtomicInteger ended = new AtomicInteger();
  final List<String> heads = new CopyOnWriteArrayList<>();
  private final ServerSocket socket = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Queue<String> replies;
  private final Thread acceptor;
  private volatile Socket newest;

  ScriptedUpstream(String... replies) throws IOException {
    this.replies = new ConcurrentLinkedQueue<>(List.of(replies));
    acceptor = Thread.ofVirtual().start(this::accept);
  }

  URI url() {
    return URI.create("http://localhost:" + socket.getLocalPort());
  }

  /** Sends bytes that nobody has asked for, on the newest connection. */
  void volunteer(String bytes) throws IOException {
    newest.getOutputStream().write(bytes.getBytes(ISO_8859_1));
  }

  private void accept() {
    try {
      while (true) {
        Socket client = socket.accept();
        newest = client;
        accepted.incrementAndGet();
        Thread.ofVirtual().start(() -> converse(client));
      }
    } catch (IOException _) {
      // Closed by the test.
    }
  }

  private void converse(Socket client) {
    try (client) {
      var head = new StringBuilder();
      for (int next = client.getInputStream().read();
          next >= 0;
          next = client.getInputStream().read()) {
        if (head.append((char) next).toString().endsWith("\r\n\r\n")) {
          heads.add(head.toString());
          head.setLength(0);
          String reply = Objects.requireNonNullElse(replies.poll(), "");
          client.getOutputStream().write(reply.replace(CLOSE, "").getBytes(ISO_8859_1));
          if (reply.endsWith(CLOSE)) {
            return;
          }
        }
      }
    } catch (IOException _) {
      // The engine hung up.
    } finally {
      ended.incrementAndGet();
    }
  }

  /** The port stays open until the thread that accepts on it has noticed. */
  @Override
  public void close() throws IOException {
    socket.close();
    EngineContract.eventually(() -> assertThat(acceptor.isAlive()).isFalse());
  }
}
