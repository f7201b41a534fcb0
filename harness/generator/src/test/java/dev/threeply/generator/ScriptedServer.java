package dev.threeply.generator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.plan.Target;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A loopback server that plays one script on each connection, and then closes it. */
public final class ScriptedServer implements AutoCloseable {
  public static final String HELLO = "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello";

  /** What the server does with a connection. */
  public interface Script {
    void play(Client client) throws Exception;
  }

  public final List<String> requests = Collections.synchronizedList(new ArrayList<>());
  public final AtomicInteger connections = new AtomicInteger();

  private final ServerSocket listener;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

  public ScriptedServer(Script script) throws IOException {
    this(new ServerSocket(0, 1024, InetAddress.getLoopbackAddress()), script);
  }

  public ScriptedServer(ServerSocket listener, Script script) {
    this.listener = listener;
    threads.execute(() -> accept(script));
  }

  /** Gives every request the same answer, and keeps the connection. */
  public static ScriptedServer answering(String response) throws IOException {
    return new ScriptedServer(client -> client.answerAll(response));
  }

  public static ScriptedServer silent() throws IOException {
    return new ScriptedServer(client -> client.answerAll(""));
  }

  public int port() {
    return listener.getLocalPort();
  }

  public String url(String path) {
    return "http://127.0.0.1:" + port() + path;
  }

  Plan plan() {
    return Plan.of(Target.of(url("/")));
  }

  private void accept(Script script) {
    try {
      while (true) {
        Socket socket = listener.accept();
        int number = connections.incrementAndGet();
        threads.execute(() -> play(script, socket, number));
      }
    } catch (IOException | RejectedExecutionException closed) {
      // The test is over.
    }
  }

  private void play(Script script, Socket socket, int number) {
    try (socket) {
      socket.setTcpNoDelay(true);
      script.play(new Client(socket, number));
    } catch (Exception left) {
      // Clients leave at any point. A test judges by what the generator reports.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }

  /** One accepted connection. */
  public final class Client {
    private static final Pattern LENGTH = Pattern.compile("(?i)content-length: (\\d+)");

    public final Socket socket;
    public final int number;
    private final BufferedReader in;

    Client(Socket socket, int number) throws IOException {
      this.socket = socket;
      this.number = number;
      this.in =
          new BufferedReader(new java.io.InputStreamReader(socket.getInputStream(), ISO_8859_1));
    }

    public String line() throws IOException {
      return Optional.ofNullable(in.readLine()).orElseThrow(EOFException::new);
    }

    public String head() throws IOException {
      StringBuilder head = new StringBuilder();
      for (String line = line(); !line.isEmpty(); line = line()) {
        head.append(line).append('\n');
      }
      return head.toString();
    }

    public String request() throws IOException {
      StringBuilder request = new StringBuilder(head()).append('\n');
      Matcher length = LENGTH.matcher(request);
      for (int left = length.find() ? Integer.parseInt(length.group(1)) : 0; left > 0; left--) {
        request.append((char) in.read());
      }
      requests.add(request.toString());
      return request.toString();
    }

    public void send(String text) throws IOException {
      socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    }

    public void answer(String response) throws IOException {
      request();
      send(response);
    }

    public void answerAll(String response) throws IOException {
      while (true) {
        answer(response);
      }
    }
  }
}
