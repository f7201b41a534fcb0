package dev.threeply.contract;

import static dev.threeply.contract.ScriptedUpstream.CLOSE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.threeply.api.Call;
import dev.threeply.api.Headers;
import dev.threeply.api.HttpException;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.io.EOFException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Calls to other servers. */
class FetchTest extends EngineContract {
  private static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";

  private static final String TIMED_OUT =
      "HTTP/1.1 408 Request Timeout\r\nContent-Length: 0\r\n\r\n";

  private ScriptedUpstream upstream;

  private RawClient relayTo(String... replies) throws IOException {
    upstream = closeLater(new ScriptedUpstream(replies));
    relayTo(upstream.url());
    return connect();
  }

  private void relayTo(URI url) throws IOException {
    serve(
        request ->
            Task.fetch(
                new Call(
                    request.method(),
                    url.resolve(request.target()),
                    Headers.NONE,
                    request.body())));
  }

  @Test
  void everyFramingOfAResponseIsReadOnOneConnection() throws IOException {
    RawClient client =
        relayTo(
            "HTTP/1.1 103 Early Hints\r\n\r\n" + OK,
            "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\no\r\n1\r\nk\r\n0\r\n\r\n",
            "HTTP/1.1 200 OK\r\nContent-Length: 77\r\n\r\n",
            "HTTP/1.1 304 Not Modified\r\nContent-Length: 77\r\n\r\n",
            "HTTP/1.0 200 OK\r\n\r\nok" + CLOSE);
    assertThat(client.get("/a?b=%20").body()).isEqualTo("ok");
    assertThat(client.get("/").body()).isEqualTo("ok");
    assertThat(client.send(RawClient.head("HEAD", "/")).readHead().header("content-length"))
        .isEqualTo("77");
    assertThat(client.get("/").status()).isEqualTo(304);
    assertThat(client.get("/").body()).isEqualTo("ok");
    assertThat(upstream.accepted).hasValue(1);
    assertThat(upstream.heads.getFirst())
        .isEqualTo("GET /a?b=%20 HTTP/1.1\r\nHost: " + upstream.url().getAuthority() + "\r\n\r\n");
  }

  @Test
  void bodiesStreamThroughInBothDirections() throws IOException {
    relayTo(serve(Samples::handle).url());
    String body = "0123456789".repeat(300_000);
    RawClient client = connect();
    assertThat(client.send(RawClient.post("/a", body)).read().body().equals("POST|/a|/a||" + body))
        .isTrue();
    client.send(RawClient.head("PUT", "/a", "Transfer-Encoding: chunked") + "2\r\nxy\r\n0\r\n\r\n");
    assertThat(client.read().body()).isEqualTo("PUT|/a|/a||xy");
  }

  @Test
  void aConnectionThatTheUpstreamClosedWhileIdleIsReplaced() throws IOException {
    RawClient client = relayTo(OK + CLOSE, OK + CLOSE, OK);
    client.get("/");
    assertThat(client.get("/").body()).isEqualTo("ok");
    eventually(() -> assertThat(upstream.ended).hasValue(2));
    assertThat(client.send(RawClient.post("/", "")).read().body()).isEqualTo("ok");
  }

  @Test
  void bytesThatArrivedOnAnIdleConnectionAreNeverAnAnswer() throws IOException {
    RawClient client = relayTo(OK, OK, OK, OK);
    client.get("/");
    upstream.volunteer(TIMED_OUT);
    assertThat(client.get("/").body()).isEqualTo("ok");
    upstream.volunteer(OK.replace("ok", "no"));
    assertThat(client.get("/").body()).isEqualTo("ok");
    upstream.volunteer(TIMED_OUT);
    assertThat(client.send(RawClient.post("/", "")).read().body()).isEqualTo("ok");
    assertThat(upstream.heads).hasSize(4);
  }

  @Test
  void a408ThatCrossesACallRepeatsItOnlyIfItIsIdempotentAndOnlyOnce() throws IOException {
    RawClient client = relayTo(OK, TIMED_OUT, OK, TIMED_OUT, TIMED_OUT, TIMED_OUT);
    client.get("/");
    assertThat(client.get("/").body()).isEqualTo("ok");
    assertThat(client.send(RawClient.post("/", "")).read().status()).isEqualTo(408);
    assertThat(upstream.heads).hasSize(4);
    assertThat(client.get("/").status()).isEqualTo(408);
    assertThat(upstream.heads).hasSize(6);
  }

  @Test
  void aPostThatMayHaveBeenHandledIsNeverSentTwice() throws IOException {
    RawClient client = relayTo(OK, CLOSE, OK);
    client.get("/");
    assertThat(client.send(RawClient.post("/", "")).read().status()).isEqualTo(502);
    assertThat(upstream.heads).hasSize(2);
  }

  @Test
  void anUpstreamThatFailsIs502() throws IOException {
    RawClient client =
        relayTo(CLOSE, "nonsense\r\n\r\n", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n" + CLOSE);
    for (int i = 0; i < 3; i++) {
      assertThat(client.get("/").status()).isEqualTo(502);
    }
    upstream.close();
    assertThat(client.get("/").status()).isEqualTo(502);
  }

  @Test
  void anUpstreamThatIsSilentIs504AndIsHungUpOn() throws IOException {
    settings.timeouts(timeouts("fetch", "grace"));
    assertThat(relayTo().get("/").status()).isEqualTo(504);
    eventually(() -> assertThat(upstream.ended).hasValue(1));
  }

  @Test
  void aResponseThatIsCutShortStaysCutShort() throws IOException {
    RawClient client =
        relayTo("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nok\r\n" + CLOSE);
    assertThatThrownBy(() -> client.get("/")).isInstanceOf(EOFException.class);
  }

  @Test
  void callsPastThePoolsLimitWaitTheirTurn() throws IOException {
    settings.fetchConnections(1);
    upstream = closeLater(new ScriptedUpstream(OK, OK, OK));
    Task<String> call = Task.fetch(upstream.url()).then(response -> response.body().text());
    assertThat(answerOf(Task.all(List.of(call, call, call))).body()).isEqualTo("[ok, ok, ok]");
    assertThat(upstream.accepted).hasValue(1);
  }

  @Test
  void aCancelledOrUnreadCallGivesItsPlaceInThePoolBack() throws IOException {
    settings.fetchConnections(1);
    upstream =
        closeLater(
            new ScriptedUpstream("", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf", OK));
    var giveUp = new CompletableFuture<Response>();
    Task<Response> call = Task.fetch(upstream.url());
    serve(
        request ->
            switch (request.path()) {
              case "/cancelled" ->
                  Task.all(List.of(call, call, Task.from(() -> giveUp))).map(List::getFirst);
              case "/unread" -> call.map(response -> Response.of(response.status()));
              default -> call;
            });
    RawClient client = connect().send(RawClient.head("GET", "/cancelled"));
    eventually(() -> assertThat(upstream.heads).hasSize(1));
    giveUp.completeExceptionally(new HttpException(409, "enough"));
    assertThat(client.read().status()).isEqualTo(409);
    assertThat(client.get("/unread").status()).isEqualTo(200);
    assertThat(client.get("/").body()).isEqualTo("ok");
  }
}
