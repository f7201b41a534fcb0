package dev.threeply.contract;

import static dev.threeply.contract.RawClient.head;
import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.api.Body;
import dev.threeply.api.Call;
import dev.threeply.api.HttpException;
import dev.threeply.api.Response;
import dev.threeply.api.Server;
import dev.threeply.api.Task;
import dev.threeply.api.Timeouts;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A fetch reads its answer while it still sends its body. */
class UploadTest extends EngineContract {
  /** Larger than the buffers of the sockets on the way. */
  private static final int LARGE = 24 << 20;

  private RawClient proxyTo(URI upstream) throws IOException {
    serve(request -> Task.fetch(Call.post(upstream.resolve(request.target()), request.body())));
    return connect();
  }

  private static Task<Response> count(Response response) {
    return response.body().forEach(_ -> {}).map(bytes -> Response.text(bytes.toString()));
  }

  @Test
  void eachPieceComesBackBeforeTheNextIsSent() throws IOException {
    RawClient client = proxyTo(serve(Samples::handle).url());
    for (int round = 0; round < 2; round++) {
      client.send(head("POST", "/echo", "Content-Length: 6") + "abc").readHead();
      assertThat(client.bytes(3)).isEqualTo("abc");
      assertThat(client.send("def").bytes(3)).isEqualTo("def");
    }
  }

  @Test
  void aLargeBodyIsEchoedFromMemoryOrFromAFileEvenWithOneWorker(@TempDir Path folder)
      throws IOException {
    URI echo = serve(Samples::handle).url().resolve("echo");
    byte[] bytes = new byte[LARGE];
    Path file = Files.write(folder.resolve("file"), bytes);
    settings.threads(1).workers(1);
    serve(
        request ->
            request.path().equals("/memory")
                ? Task.fetch(Call.post(echo, Body.of(bytes))).then(UploadTest::count)
                : Task.blocking(() -> Task.fetch(Call.post(echo, Body.file(file))).await())
                    .then(UploadTest::count));
    assertThat(connect().get("/memory").body()).isEqualTo("" + LARGE);
    assertThat(connect().get("/file").body()).isEqualTo("" + LARGE);
  }

  @Test
  void anEarlyRefusalReachesAClientThatHasMoreToSend() throws IOException {
    var upstream =
        closeLater(new ScriptedUpstream("HTTP/1.1 413 Too Large\r\nContent-Length: 2\r\n\r\nno"));
    RawClient client = proxyTo(upstream.url());
    client.send(head("POST", "/", "Content-Length: 1000000000") + "the start");
    assertThat(client.read()).extracting(Answer::status, Answer::body).containsExactly(413, "no");
    client.close();
    eventually(() -> assertThat(server.connections()).isZero());
    eventually(() -> assertThat(upstream.ended).hasValue(1));
  }

  @Test
  void anEarlyRefusalReachesAClientThatReadsOnlyAfterItHasSentAll() throws IOException {
    RawClient client = proxyTo(serve(Samples::handle).url());
    assertThat(client.send(RawClient.post("/a", "x".repeat(LARGE))).read().status()).isEqualTo(413);
  }

  @Test
  void anUpstreamThatAcceptsEarlyStillGetsTheWholeBody() throws IOException {
    var upstream =
        closeLater(new ScriptedUpstream("HTTP/1.1 202 Accepted\r\nContent-Length: 2\r\n\r\nok"));
    serve(
        request ->
            Task.fetch(Call.post(upstream.url(), request.body()))
                .map(reply -> Response.of(reply.status())));
    RawClient client = connect().send(head("POST", "/", "Content-Length: 12") + "some");
    assertThat(client.read().status()).isEqualTo(202);
    // The scripted upstream takes whatever ends with an empty line for a head.
    client.send("more\r\n\r\n");
    eventually(() -> assertThat(upstream.heads).contains("somemore\r\n\r\n"));
  }

  @Test
  void aBodyThatBreaksOffFailsTheFetchWithItsOwnCauseAndNeverLooksWhole() throws IOException {
    var received = new CompletableFuture<String>();
    Server upstream =
        serve(request -> request.body().text().map(received::complete).map(_ -> Response.of(200)));
    Body breaking =
        Body.of("so far").followedBy(() -> Task.failed(new HttpException(409, "broke")));
    assertThat(answerOf(Task.fetch(Call.post(upstream.url(), breaking))).status()).isEqualTo(409);
    upstream.close(); // This waits for the handler, if the call has reached it.
    assertThat(received).isNotDone();
  }

  @Test
  void anUploadMayLastLongerThanTheFetchTimeout() throws IOException {
    URI upstream = serve(Samples::handle).url();
    Duration fetch = Duration.ofMillis(400);
    settings.timeouts(new Timeouts(LONG, LONG, LONG, fetch, BRIEF));
    Body slowEnd = () -> Task.sleep(fetch.multipliedBy(2)).then(_ -> Body.end());
    serve(_ -> Task.fetch(Call.post(upstream, Body.of("slow").followedBy(slowEnd))));
    // On a busy machine the upstream may really be late once.
    eventually(() -> assertThat(connect().get("/").body()).isEqualTo("POST|/|/||slow"));
  }

  @Test
  void aTimeoutEndsTheUploadToo() throws IOException {
    var upstream = closeLater(new ScriptedUpstream());
    Body stalled = Body.of("some").followedBy(() -> Task.sleep(LONG).then(_ -> Body.end()));
    serve(
        request ->
            request.path().equals("/hello")
                ? Samples.handle(request)
                : Task.fetch(Call.post(upstream.url(), stalled)).timeout(BRIEF));
    RawClient client = connect();
    assertThat(client.get("/").status()).isEqualTo(504);
    assertThat(client.get("/hello").body()).isEqualTo("hello");
  }

  @Test
  void ifATimeoutCutsOffTheRequestsOwnBodyTheClientIsToldThatTheConnectionCloses()
      throws IOException {
    var upstream = closeLater(new ScriptedUpstream());
    serve(request -> Task.fetch(Call.post(upstream.url(), request.body())).timeout(BRIEF));
    Answer answer = connect().send(head("POST", "/", "Content-Length: 8") + "half").read();
    assertThat(answer.status()).isEqualTo(504);
    assertThat(answer.header("connection")).isEqualTo("close");
  }
}
