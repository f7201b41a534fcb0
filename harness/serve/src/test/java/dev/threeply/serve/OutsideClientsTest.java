package dev.threeply.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import dev.threeply.api.Task;
import dev.threeply.testing.Programs;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real clients against every engine. Java's HttpClient is what the other tests use. */
class OutsideClientsTest {
  private static final Servers SERVERS = new Servers(Map.of());

  @TempDir Path folder;

  @AfterAll
  static void stop() {
    SERVERS.close();
  }

  @EachEngine
  void curlDownloadsAndUploads(String engine) throws Exception {
    Path curl = Programs.find("curl");
    URI url = SERVERS.on(engine).url();
    Path file = folder.resolve("large.txt");
    Shell.run(curl, "-fsS", "--noproxy", "*", "-o", file, url + "stream/large.txt");
    String md5 =
        HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(Files.readAllBytes(file)));
    assertThat(Shell.run(curl, "-fsS", "--noproxy", "*", "-T", file, url + "upload"))
        .isEqualTo((8 << 20) + " " + md5 + "\n");
  }

  @EachEngine
  void abHasNoFailureWithOrWithoutKeepAlive(String engine) throws Exception {
    Path ab = Programs.find("ab");
    String url = SERVERS.on(engine).url() + "files/hello.txt";
    String closing = Shell.run(ab, "-n", 300, "-c", 20, url);
    String keptAlive = Shell.run(ab, "-k", "-n", 300, "-c", 20, url);
    assertThat(keptAlive).containsPattern("Keep-Alive requests: +300\n");
    assertThat(List.of(closing, keptAlive))
        .allSatisfy(
            report ->
                assertThat(report)
                    .containsPattern("Failed requests: +0\n")
                    .containsPattern("HTML transferred: +4500 ")
                    .doesNotContain("Non-2xx"));
  }

  @Test
  void realAbIsServedByHelidonsOwnConnectionCode() throws Exception {
    Path ab = Programs.find("ab");
    var stacks = new CopyOnWriteArrayList<String>();
    Handler tracing =
        _ -> {
          stacks.add(Arrays.toString(Thread.currentThread().getStackTrace()));
          return Task.done(Response.text("ok"));
        };
    try (Server server = Engine.named("virtual-threads").serve(tracing, Settings.onPort(0))) {
      Shell.run(ab, "-n", 2, server.url());
      Shell.run(ab, "-k", "-n", 2, server.url());
    }
    assertThat(stacks)
        .hasSize(4)
        .allSatisfy(
            stack ->
                assertThat(stack)
                    .contains(
                        "io.helidon.webserver.ConnectionHandler.run",
                        "io.helidon.webserver.http1.Http1Connection.handle"));
  }

  /** All engines in the same second, which is the shortest run that wrk knows. */
  @Test
  void wrkHasNoErrors() throws Exception {
    Path wrk = Programs.find("wrk");
    var runs = new ArrayList<Callable<String>>();
    for (String engine : Servers.engines()) {
      Client client = SERVERS.on(engine);
      client.get("/hello");
      runs.add(
          () -> Shell.run(wrk, "-t1", "-c4", "-d1s", "--timeout", "30s", client.url() + "hello"));
    }
    try (var threads = Executors.newCachedThreadPool()) {
      for (Future<String> run : threads.invokeAll(runs)) {
        assertThat(run.get())
            .containsPattern(" [1-9]\\d* requests in")
            .doesNotContain("Socket errors", "Non-2xx");
      }
    }
  }

  @EachEngine
  void theNginxRecipeInTheDocsWorks(String engine) throws Exception {
    Path nginx = Programs.find("nginx");
    var front = new Client(URI.create("http://127.0.0.1:" + Shell.freePort()));
    String behind = SERVERS.on(engine).url().getAuthority();
    String recipe =
        Docs.blocks("serve.md", "nginx")
            .getFirst()
            .replace("127.0.0.1:8000", front.url().getAuthority())
            .replaceAll("127.0.0.1:808[12];", behind + ";");
    Files.writeString(folder.resolve("nginx.conf"), recipe);
    Process process =
        new ProcessBuilder(
                nginx.toString(), "-p", folder.toString(), "-c", "nginx.conf", "-e", "error.log")
            .start();
    try {
      await()
          .atMost(Duration.ofSeconds(30))
          .pollInterval(Duration.ofMillis(10))
          .ignoreExceptions()
          .until(() -> front.get("/hello").body().equals("Hello World\n"));
      String large = front.get("/stream/large.txt").body();
      assertThat(front.send(front.request("/upload").POST(BodyPublishers.ofString(large))).body())
          .startsWith((8 << 20) + " ");
      try (InputStream events = front.open("/events").body()) {
        assertThat(events.readNBytes(13)).asString(UTF_8).isEqualTo("data: event 1");
      }
    } finally {
      process.destroy();
      process.waitFor();
    }
  }
}
