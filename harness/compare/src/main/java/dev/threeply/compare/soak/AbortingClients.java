package dev.threeply.compare.soak;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Clients that leave at random points: in the head, in the body, while waiting or while reading.
 */
final class AbortingClients implements AutoCloseable {
  private static final int PAUSE_MS = 20;
  private static final int LONGEST_BEFORE_ABORT_MS = 200;
  private static final List<String> REQUESTS =
      Stream.of(
              "GET /stream/medium.txt",
              "GET /files/medium.txt",
              "GET /proxy/stream/medium.txt",
              "GET /delay?ms=300",
              "GET /backend?ms=100&parallel=true",
              "GET /user?ms=5",
              "POST /upload",
              "POST /proxy/upload")
          .map(
              line ->
                  line
                      + " HTTP/1.1\r\nHost: soak\r\n"
                      + (line.startsWith("POST") ? "Content-Length: 9000\r\n\r\nsome" : "\r\n"))
          .toList();

  private final InetSocketAddress server;
  private final AtomicLong count = new AtomicLong();
  private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();

  AbortingClients(InetSocketAddress server) {
    this.server = server;
    var _ =
        clock.scheduleWithFixedDelay(
            () -> Thread.startVirtualThread(this::abort), 0, PAUSE_MS, MILLISECONDS);
  }

  long count() {
    return count.get();
  }

  private void abort() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    byte[] request = REQUESTS.get(random.nextInt(REQUESTS.size())).getBytes(US_ASCII);
    try (var socket = new Socket()) {
      socket.setReceiveBufferSize(4096);
      socket.connect(server, 5_000);
      socket.setSoLinger(random.nextBoolean(), 0);
      socket
          .getOutputStream()
          .write(request, 0, Math.min(request.length, random.nextInt(3 * request.length)));
      Thread.sleep(random.nextInt(LONGEST_BEFORE_ABORT_MS));
      count.incrementAndGet();
    } catch (IOException | InterruptedException _) {
      // It isn't counted. A server that takes no connections fails the checked requests too.
    }
  }

  @Override
  public void close() {
    clock.shutdownNow();
  }
}
