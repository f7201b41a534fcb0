package dev.threeply.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

class UpstreamRoutesTest {
  private static Upstream upstream;
  private static Servers servers;

  private final List<HttpExchange> seen = new CopyOnWriteArrayList<>();

  @BeforeAll
  static void start() throws IOException {
    upstream = new Upstream();
    servers = new Servers(Map.of("upstream", upstream.url() + "/base"));
  }

  @AfterAll
  static void stop() {
    servers.close();
    upstream.close();
  }

  @BeforeEach
  void recordWhatArrives() {
    upstream.does(
        exchange -> {
          seen.add(exchange);
          Upstream.answer(exchange, 200, "");
        });
  }

  @EachEngine
  void theProxyKeepsMethodQueryBodyStatusAndHeaders(String engine) throws Exception {
    upstream.does(
        exchange -> {
          seen.add(exchange);
          exchange.getResponseHeaders().put("Set-Cookie", List.of("a=1", "b=2"));
          Upstream.answer(
              exchange, 418, new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        });
    Client client = servers.on(engine);
    HttpResponse<String> answer =
        client.send(
            client
                .request("/proxy/a%2Fb%20c?x=%26&y")
                .header("X-Mine", "yes")
                .PUT(BodyPublishers.ofString("tea")));
    assertThat(answer.statusCode()).isEqualTo(418);
    assertThat(answer.body()).isEqualTo("tea");
    assertThat(answer.headers().allValues("Set-Cookie")).containsExactly("a=1", "b=2");
    assertThat(seen.getFirst().getRequestMethod()).isEqualTo("PUT");
    assertThat(seen.getFirst().getRequestURI()).hasToString("/base/a%2Fb%20c?x=%26&y");
    assertThat(seen.getFirst().getRequestHeaders().get("X-Mine")).containsExactly("yes");
  }

  @EachEngine
  void theProxyDropsHopByHopHeadersBothWays(String engine) throws Exception {
    upstream.does(
        exchange -> {
          seen.add(exchange);
          exchange.getResponseHeaders().add("Connection", "X-Theirs");
          exchange.getResponseHeaders().add("X-Theirs", "hop");
          exchange.getResponseHeaders().add("Proxy-Authenticate", "hop");
          Upstream.answer(exchange, 200, "");
        });
    String answer =
        servers
            .on(engine)
            .raw(
                "/proxy/",
                "Connection: X-Mine",
                "X-Mine: 1",
                "TE: trailers",
                "Keep-Alive: 5",
                "Proxy-Authorization: x");
    assertThat(answer).startsWith("HTTP/1.1 200").doesNotContain("hop");
    assertThat(seen.getFirst().getRequestHeaders().keySet())
        .containsExactlyInAnyOrder("Host", "Via");
    assertThat(upstream.url()).endsWith(seen.getFirst().getRequestHeaders().getFirst("Host"));
  }

  @EachEngine
  void theProxyKeepsTheLengthOfAHeadAnswer(String engine) throws Exception {
    upstream.does(
        exchange -> {
          exchange.getResponseHeaders().add("Content-Length", "1234");
          Upstream.answer(exchange, 200, "");
        });
    Client client = servers.on(engine);
    assertThat(
            client.send(client.request("/proxy/x").HEAD()).headers().firstValue("Content-Length"))
        .hasValue("1234");
  }

  @EachEngine
  void theProxyReachesOnlyItsUpstreamAndOnlyBelowItsPath(String engine) throws Exception {
    try (var other = new Upstream()) {
      other.does(exchange -> Upstream.answer(exchange, 200, "the other server"));
      String authority = URI.create(other.url()).getAuthority();
      for (String target :
          List.of(
              "/proxy//" + authority + "/",
              "/proxy/@" + authority,
              "/proxy@" + authority,
              "/proxy/" + other.url(),
              other.url() + "/proxy/x",
              "/proxy/../x",
              "/proxy/%2e%2E/x",
              "/proxy/..;/x",
              "/proxy/a/..%2F..",
              "/proxy%2Fx")) {
        assertThat(servers.on(engine).raw(target, "X-Forwarded-Host: " + authority))
            .as(target)
            .matches("(?s)HTTP/1.1 (200|400|404) .*")
            .doesNotContain("the other server");
      }
    }
    assertThat(seen)
        .isNotEmpty()
        .allSatisfy(
            call ->
                assertThat(call.getRequestURI().getPath())
                    .startsWith("/base/")
                    .doesNotContain(".."));
  }

  @EachEngine
  void theProxyTakesWhatBrowsersLeaveUnencoded(String engine) throws Exception {
    servers.on(engine).raw("/proxy?a[]=1|2&b={c}");
    assertThat(seen.getFirst().getRequestURI().getQuery()).isEqualTo("a[]=1|2&b={c}");
  }

  @EachEngine
  void callsInTurnShareOneConnection(String engine) throws Exception {
    try (var fresh = new Servers(Map.of("upstream", upstream.url()))) {
      assertThat(fresh.on(engine).get("/backend?calls=4&ms=7").body()).isEqualTo("4 calls\n");
      assertThat(fresh.on(engine).get("/straight/backend?calls=4&ms=7&parallel=false").body())
          .isEqualTo("4 calls\n");
      fresh.on(engine).get("/proxy/delay?ms=7");
      fresh.on(engine).get("/proxy/delay?ms=7");
    }
    assertThat(seen)
        .hasSize(10)
        .allSatisfy(call -> assertThat(call.getRequestURI()).hasToString("/delay?ms=7"));
    assertThat(seen.stream().map(HttpExchange::getRemoteAddress).distinct()).hasSize(1);
  }

  @EachEngine
  void parallelCallsAreAllInFlightAtOnce(String engine) throws Exception {
    var together = new Phaser(8);
    upstream.does(
        exchange -> {
          together.arriveAndAwaitAdvance();
          Upstream.answer(exchange, 200, "");
        });
    assertThat(servers.on(engine).get("/backend?calls=8&parallel=true").body())
        .isEqualTo("8 calls\n");
    assertThat(servers.on(engine).get("/straight/backend?calls=8&parallel=true").body())
        .isEqualTo("8 calls\n");
  }

  @EachEngine
  void tooManyCallsAreRefusedBeforeAnyIsMade(String engine) throws Exception {
    for (String query : List.of("calls=101", "calls=0", "ms=60001", "parallel=maybe")) {
      assertThat(servers.on(engine).get("/backend?" + query).statusCode()).as(query).isEqualTo(400);
    }
    assertThat(seen).isEmpty();
  }

  @EachEngine
  void aFailingUpstreamIs502AndASilentOne504(String engine) throws Exception {
    upstream.does(exchange -> Upstream.answer(exchange, 500, ""));
    assertThat(servers.on(engine).get("/backend").statusCode()).isEqualTo(502);
    upstream.does(HttpExchange::close);
    assertThat(servers.on(engine).get("/proxy/x").statusCode()).isEqualTo(502);
    upstream.does(_ -> {});
    try (var impatient = new Servers(Map.of("upstream", upstream.url(), "fetch-timeout", "50ms"))) {
      assertThat(impatient.on(engine).get("/proxy/x").statusCode()).isEqualTo(504);
    }
  }
}
