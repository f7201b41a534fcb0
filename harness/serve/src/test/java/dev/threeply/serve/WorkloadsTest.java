package dev.threeply.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.workloads.Computation;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class WorkloadsTest {
  private static SampleDatabase database;
  private static Servers servers;

  @BeforeAll
  static void start() throws IOException {
    database = SampleDatabase.start(Jvm.plain());
    servers =
        new Servers(Map.of("jdbc-url", database.jdbcUrl(), "db-pool", "2", "cpu-speed", "1500"));
  }

  @AfterAll
  static void stop() {
    servers.close();
    database.close();
  }

  @EachEngine
  void greetsWithALengthOrInChunks(String engine) throws Exception {
    Client client = servers.on(engine);
    assertThat(client.get("/").body()).isEqualTo("Hello World\n");
    assertThat(client.raw("/hello"))
        .containsIgnoringCase("Content-Length: 12")
        .endsWith("\r\nHello World\n");
    assertThat(client.raw("/hello-chunked"))
        .endsWithIgnoringCase("\r\nc\r\nHello World\n\r\n0\r\n\r\n");
    assertThat(client.get("/helloo").statusCode()).isEqualTo(404);
  }

  @EachEngine
  void echoesAndDigestsABody(String engine) throws Exception {
    Client client = servers.on(engine);
    byte[] sent = new byte[200_000];
    new Random(1).nextBytes(sent);
    var echo = client.request("/echo").POST(BodyPublishers.ofByteArray(sent)).build();
    assertThat(Client.HTTP.send(echo, BodyHandlers.ofByteArray()).body()).isEqualTo(sent);
    assertThat(client.send(client.request("/upload").POST(BodyPublishers.ofString("abc"))).body())
        .isEqualTo("3 900150983cd24fb0d6963f7d28e17f72\n");
  }

  @EachEngine
  void waitsAtLeastAsLongAsAsked(String engine) throws Exception {
    Client client = servers.on(engine);
    for (String route : List.of("/delay", "/blocking", "/stall", "/user")) {
      long start = System.nanoTime();
      assertThat(client.get(route + "?ms=30").statusCode()).as(route).isEqualTo(200);
      assertThat(Duration.ofNanos(System.nanoTime() - start))
          .as(route)
          .isGreaterThanOrEqualTo(Duration.ofMillis(30));
    }
  }

  @EachEngine
  void bothStylesShoutAndGatherAlikeAndTextStaysText(String engine) throws Exception {
    Client client = servers.on(engine);
    Map<String, String> expected =
        Map.of(
            "/shout?text=%3Cscript%3E%26lt;+caf%C3%A9", "200 <b>&lt;SCRIPT&gt;&amp;LT; CAFÉ</b>\n",
            "/shout?text=", "400 text is empty\n",
            "/words?text=+to+be++or%09not", "200 TO BE OR NOT\n");
    var answers = new HashMap<String, CompletableFuture<HttpResponse<String>>>();
    for (String target : expected.keySet()) {
      answers.put(target, client.getLater(target));
      answers.put("/straight" + target, client.getLater("/straight" + target));
    }
    answers.forEach(
        (target, answer) ->
            assertThat(answer.join().statusCode() + " " + answer.join().body())
                .as(target)
                .isEqualTo(expected.get(target.replace("/straight", ""))));
  }

  @EachEngine
  void refusesParametersPastTheirLimits(String engine) throws Exception {
    Client client = servers.on(engine);
    for (String target :
        List.of(
            "/delay?ms=60001",
            "/delay?ms=-1",
            "/delay?ms=1e3",
            "/delay?ms=",
            "/delay?ms=99999999999999999999",
            "/stall?ms=60001",
            "/blocking?ms=60001",
            "/cpu?ms=10001",
            "/user?ms=60001",
            "/events?ms=0",
            "/events?heartbeat=0",
            "/words?text=" + "a+".repeat(101))) {
      HttpResponse<String> answer = client.get(target);
      assertThat(answer.statusCode()).as(target).isEqualTo(400);
      assertThat(answer.body()).as(target).contains(" must ");
    }
  }

  @EachEngine
  void looksUsersUpAndTakesNoSql(String engine) throws Exception {
    Client client = servers.on(engine);
    assertThat(client.get("/user?id=1;DROP+TABLE+threeply_users").statusCode()).isEqualTo(400);
    assertThat(client.get("/user?id=1001").statusCode()).isEqualTo(404);
    assertThat(client.get("/user?id=7").body()).isEqualTo("User 7 <user7@example.com>\n");
  }

  @EachEngine
  void computesTheSameAmountOnEveryEngine(String engine) throws Exception {
    String threeMillis = HexFormat.of().toHexDigits(Computation.run(4_500));
    assertThat(servers.on(engine).get("/cpu?ms=3").body())
        .isEqualTo("Computed " + threeMillis + "\n");
    assertThat(Computation.run(4_501)).isNotEqualTo(Computation.run(4_500));
  }

  @EachEngine
  void sendsEventsWithHeartbeatsBetween(String engine) throws Exception {
    HttpResponse<InputStream> answer = servers.on(engine).open("/events?ms=25&heartbeat=10");
    assertThat(answer.headers().firstValue("Content-Type")).hasValue("text/event-stream");
    try (var events = new BufferedReader(new InputStreamReader(answer.body(), UTF_8))) {
      assertThat(events.lines().limit(8))
          .containsExactly(
              "data: event 1", "", ": heartbeat", "", ": heartbeat", "", "data: event 2", "");
    }
  }

  @EachEngine
  void echoesRawTcp(String engine) throws Exception {
    assertThat(talk(engine, "echo")).isEqualTo("Echo server\r\nHi, café{z}\n");
    assertThat(talk(engine, "echo-upcase")).isEqualTo("Echo server\r\nHI, CAFé{Z}\n");
  }

  /** Reads the greeting before it sends anything. */
  private static String talk(String engine, String protocol) throws IOException {
    try (var echo = new Servers(Map.of("protocol", protocol));
        Socket socket = echo.on(engine).connect()) {
      String greeting = new String(socket.getInputStream().readNBytes(13), UTF_8);
      socket.getOutputStream().write("Hi, café{z}\n".getBytes(UTF_8));
      socket.shutdownOutput();
      return greeting + new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
