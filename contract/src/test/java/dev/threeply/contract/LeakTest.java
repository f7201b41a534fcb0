package dev.threeply.contract;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.threeply.api.Body;
import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Settings;
import dev.threeply.api.Task;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Clients that vanish leave nothing behind. */
@DisabledOnOs(OS.WINDOWS)
class LeakTest extends EngineContract {
  private record Usage(long descriptors, int threads, long heapBytes) {
    static Usage now() {
      System.gc();
      return new Usage(
          ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
              .getOpenFileDescriptorCount(),
          (int)
              Thread.getAllStackTraces().keySet().stream()
                  .filter(thread -> !thread.getName().startsWith("ForkJoinPool"))
                  .count(),
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }
  }

  private static final List<String> REQUESTS =
      List.of(
          RawClient.head("GET", "/file"),
          RawClient.head("GET", "/fetch"),
          RawClient.head("GET", "/later"),
          RawClient.post("/echo", "x".repeat(100)),
          RawClient.head("POST", "/a", "Transfer-Encoding: chunked") + "3\r\nabc\r\n0\r\n\r\n");

  @Test
  void afterTenThousandAbortsDescriptorsThreadsAndHeapAreBackAtTheirIdleLevel(@TempDir Path folder)
      throws IOException {
    Path file = Files.write(folder.resolve("file"), new byte[100_000]);
    Handler files = _ -> Task.done(Response.ok(Body.file(file)));
    // It has few threads, since each keeps some buffers of the JDK's once it has been used.
    Settings small = Settings.builder().port(0).threads(8).build();
    URI upstream = closeLater(Engine.named(engine).serve(files, small)).url();
    serve(
        request ->
            switch (request.path()) {
              case "/file" -> files.handle(request);
              case "/fetch" -> Task.fetch(upstream);
              default -> Samples.handle(request);
            });
    try (RawClient warmUp = new RawClient(server.address())) {
      warmUp.get("/file");
      warmUp.get("/later");
    }
    eventually(() -> assertThat(server.connections()).isZero());
    Usage idle = Usage.now();

    var random = new Random(2011);
    for (int i = 0; i < 10_000; i++) {
      abortAtSomePoint(random);
    }

    eventually(() -> assertThat(server.connections()).isZero());
    await()
        .pollInSameThread()
        .pollInterval(250, MILLISECONDS)
        .atMost(60, SECONDS)
        .untilAsserted(
            () -> {
              Usage after = Usage.now();
              assertThat(after.descriptors()).isLessThanOrEqualTo(idle.descriptors());
              assertThat(after.threads()).isLessThanOrEqualTo(idle.threads());
              assertThat(after.heapBytes())
                  .as("100 bytes a connection")
                  .isLessThan(idle.heapBytes() + 1_000_000);
            });
  }

  private void abortAtSomePoint(Random random) throws IOException {
    String request = REQUESTS.get(random.nextInt(REQUESTS.size()));
    int sent = Math.min(request.length(), random.nextInt(2 * request.length()));
    try (var client = new RawClient(server.address())) {
      client.send(request.substring(0, sent));
      if (sent == request.length() && !request.contains("/later") && random.nextBoolean()) {
        client.bytes(1 + random.nextInt(50));
      }
      if (random.nextBoolean()) {
        client.abort();
      }
    }
  }
}
