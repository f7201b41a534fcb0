package dev.threeply.contract;

import static dev.threeply.contract.RawClient.head;
import static dev.threeply.contract.RawClient.post;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.api.Body;
import dev.threeply.api.Engine;
import dev.threeply.api.Headers;
import dev.threeply.api.Response;
import dev.threeply.api.StreamHandler;
import dev.threeply.api.Task;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Well-formed traffic, by RFC 9110 and 9112. */
class WireTest extends EngineContract {
  private static final String CHUNKED = "Transfer-Encoding: chunked";

  private RawClient client;

  @BeforeEach
  void start() throws IOException {
    serve(Samples::handle);
    client = connect();
  }

  @Test
  void aResponseHasItsLengthItsTypeAndADateAndNothingElse() throws IOException {
    Answer answer = client.get("/hello");
    assertThat(answer.withoutDate())
        .isEqualTo(
            new Answer(
                200,
                Map.of("content-length", "5", "content-type", "text/plain; charset=utf-8"),
                "hello"));
    assertThat(answer.header("date"))
        .matches("\\w{3}, \\d\\d \\w{3} \\d{4} \\d\\d:\\d\\d:\\d\\d GMT");
  }

  @Test
  void http11StaysOpenUntilTheClientSaysClose() throws IOException {
    client.get("/hello");
    assertThat(client.get("/hello", "Connection: Foo, CLOSE").header("connection"))
        .isEqualTo("close");
    assertThat(client.rest()).isEmpty();
  }

  @Test
  void http10ClosesUnlessTheClientSaysKeepAlive() throws IOException {
    Answer kept = client.send("GET /hello HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n").read();
    assertThat(kept.header("connection")).isEqualTo("keep-alive");
    assertThat(client.send("GET /hello HTTP/1.0\r\n\r\n").read().body()).isEqualTo("hello");
    assertThat(client.rest()).isEmpty();
  }

  @Test
  void aStreamIsChunkedAndItsEmptyPiecesDoNotEndIt() throws IOException {
    assertThat(client.send(head("GET", "/stream")).readHead().headers())
        .containsOnlyKeys("date", "transfer-encoding");
    assertThat(List.of(client.chunk(), client.chunk(), client.chunk()))
        .containsExactly("one", "two", "");
    assertThat(client.get("/stream", "Connection: close").body()).isEqualTo("onetwo");
    assertThat(client.rest()).isEmpty();
  }

  @Test
  void aStreamHasNoTrailer() throws IOException {
    Answer head = client.send(head("GET", "/stream", "TE: trailers")).readHead();
    assertThat(head.headers().containsKey("trailer"))
        .isEqualTo(has(Difference.STREAMS_GET_A_TRAILER));
  }

  @Test
  void http10IsNeverToldToContinue() throws IOException {
    String request =
        "POST /hello HTTP/1.0\r\nConnection: keep-alive\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\nxy";
    assertThat(client.send(request).read().body()).isEqualTo("hello");
    assertThat(client.send(request.replace("/hello", "/a")).read().body())
        .isEqualTo("POST|/a|/a||xy");
  }

  @Test
  void http10GetsNoChunks() throws IOException {
    Answer answer = client.send("GET /stream HTTP/1.0\r\nConnection: keep-alive\r\n\r\n").read();
    assertThat(answer.withoutDate())
        .isEqualTo(new Answer(200, Map.of("connection", "close"), "onetwo"));
  }

  @Test
  void pipelinedRequestsAreAnsweredInOrder() throws IOException {
    client.send(head("GET", "/later") + post("/a", "body") + head("GET", "/hello").repeat(300));
    assertThat(client.read().body()).isEqualTo("later");
    assertThat(client.read().body()).isEqualTo("POST|/a|/a||body");
    for (int i = 0; i < 300; i++) {
      assertThat(client.read().body()).isEqualTo("hello");
    }
  }

  @Test
  void aRequestMayArriveOneByteAtATime() throws IOException {
    String requests =
        post("/a", "xy")
            + head("POST", "/b", CHUNKED)
            + "2\r\nxy\r\n0\r\n\r\n"
            + "GET /c HTTP/1.0\r\n\r\n";
    for (int i = 0; i < requests.length(); i++) {
      client.send(requests.substring(i, i + 1));
    }
    assertThat(client.read().body()).isEqualTo("POST|/a|/a||xy");
    assertThat(client.read().body()).isEqualTo("POST|/b|/b||xy");
    assertThat(client.read().body()).isEqualTo("GET|/c|/c||");
  }

  @Test
  void aChunkedRequestMayHaveExtensionsAndTrailers() throws IOException {
    for (String chunks : List.of("3;x=y\r\nabc\r\n0\r\n\r\n", "3\r\nabc\r\n0\r\nSum: 1\r\n\r\n")) {
      RawClient fresh = connect().send(head("PUT", "/a", CHUNKED) + chunks);
      if (has(Difference.CHUNK_EXTRAS_GET_400)) {
        assertThat(fresh.read().status()).isEqualTo(400);
      } else {
        assertThat(fresh.read().body()).isEqualTo("PUT|/a|/a||abc");
        assertThat(fresh.get("/hello").body()).isEqualTo("hello");
      }
    }
  }

  @Test
  void aBodyIsEchoedWhileItIsStillArriving() throws IOException {
    client.send(head("POST", "/echo", "Content-Length: 6") + "abc").readHead();
    assertThat(client.bytes(3)).isEqualTo("abc");
    assertThat(client.send("def").bytes(3)).isEqualTo("def");
    assertThat(client.get("/hello").body()).isEqualTo("hello");
  }

  @Test
  void largeBodiesSurvivePartialReadsAndWrites() throws IOException {
    String body =
        new Random(1)
            .ints(6_000_000, 'a', 'z')
            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
            .toString();
    assertThat(client.send(post("/a", body)).read().body().equals("POST|/a|/a||" + body)).isTrue();
    assertThat(client.get("/hello").body()).isEqualTo("hello");
  }

  @Test
  void aClientThatAsksFirstIsToldToContinueWhenTheBodyIsRead() throws IOException {
    client.send(head("POST", "/a", "Expect: 100-Continue", "Content-Length: 2"));
    assertThat(client.read().status()).isEqualTo(100);
    assertThat(client.send("xy").read().body()).isEqualTo("POST|/a|/a||xy");
  }

  @Test
  void aClientThatAsksFirstIsSparedABodyThatNobodyReads() throws IOException {
    Answer answer =
        client.send(head("POST", "/hello", "Expect: 100-continue", "Content-Length: 2")).read();
    assertThat(answer.status()).isEqualTo(200);
    assertThat(answer.header("connection")).isEqualTo("close");
  }

  @Test
  void headGetsTheHeadersOfGetAndNoBody() throws IOException {
    assertThat(client.send(head("HEAD", "/hello")).readHead().header("content-length"))
        .isEqualTo("5");
    assertThat(client.send(head("HEAD", "/stream")).readHead().headers()).containsOnlyKeys("date");
    assertThat(client.get("/hello").body()).isEqualTo("hello");
  }

  @Test
  void bodilessStatusesLoseTheirBody() throws IOException {
    assertThat(client.get("/status?code=204").headers()).containsOnlyKeys("date", "content-type");
    assertThat(client.get("/status?code=304").headers()).containsOnlyKeys("date", "content-type");
    assertThat(client.get("/status?code=205").header("content-length")).isEqualTo("0");
    assertThat(client.get("/status?code=599").body()).isEqualTo("text");
  }

  @Test
  void aSmallUnreadBodyIsSkippedAndNeverTakenForARequest() throws IOException {
    String lookalike = head("GET", "/smuggled");
    assertThat(client.send(post("/hello", lookalike)).read().body()).isEqualTo("hello");
    client.send(head("POST", "/hello", CHUNKED) + "1\r\nx\r\n0\r\n\r\n").read();
    assertThat(client.get("/later").body()).isEqualTo("later");
  }

  @Test
  void aLargeUnreadBodyEndsTheConnectionAfterTheAnswer() throws IOException {
    Answer answer = client.send(post("/hello", "x".repeat(20_000_000))).read();
    assertThat(answer.body()).isEqualTo("hello");
    assertThat(answer.header("connection")).isEqualTo("close");
  }

  @Test
  void pathsAreDecodedAndNotNormalised() throws IOException {
    assertThat(utf8(client.get("/a%20b/../%C3%A9+;x//?q=%2F")))
        .isEqualTo("GET|/a%20b/../%C3%A9+;x//?q=%2F|/a b/../é+;x//||");
    assertThat(utf8(client.get("/Ã©{?a[]=\""))).isEqualTo("GET|/%C3%A9%7B?a[]=%22|/é{||");
    assertThat(utf8(client.get("http://other:80?x"))).isEqualTo("GET|/?x|/||");
  }

  @Test
  void methodsAndHeaderValuesArriveAsTheyWereSent() throws IOException {
    client.send(head("brew", "/a", "X-Note:  One, Two ", "x-NOTE:", "X-Note:\t3"));
    assertThat(client.read().body()).isEqualTo("brew|/a|/a|One, Two++3|");
    assertThat(utf8(client.get("/a", "X-Note: é"))).isEqualTo("GET|/a|/a|é|");
  }

  @Test
  void aLeadingEmptyLineIsSkipped() throws IOException {
    assertThat(client.send("\r\n").get("/hello").status())
        .isEqualTo(has(Difference.LEADING_EMPTY_LINE_GETS_400) ? 400 : 200);
  }

  @Test
  void everyHeaderReachesTheHandler() throws IOException {
    serve(request -> Task.done(Response.text(request.header("X-Helidon-CN").orElse("dropped"))));
    assertThat(connect().get("/", "X-HELIDON-CN: sent").body())
        .isEqualTo(has(Difference.DROPS_X_HELIDON_CN) ? "dropped" : "sent");
  }

  @Test
  void aHeaderThatIsNotAsciiIsSentAsItIsOrNotAtAll() throws IOException {
    serve(_ -> Task.done(Response.of(200).withHeader("X-Name", "é")));
    Answer answer = connect().get("/");
    boolean refused = has(Difference.NON_ASCII_RESPONSE_HEADER_GETS_500);
    assertThat(answer.status()).isEqualTo(refused ? 500 : 200);
    assertThat(answer.header("x-name")).isEqualTo(refused ? null : "é");
  }

  @Test
  void anEncodedBodyIsLeftAsItIs() throws IOException {
    client.send(head("POST", "/a", "Content-Encoding: gzip", "Content-Length: 1") + "z");
    assertThat(client.read().body()).isEqualTo("POST|/a|/a||z");
  }

  @Test
  void aClientThatOnlyStopsSendingStillGetsItsAnswers() throws IOException {
    client.send(head("GET", "/later").repeat(2)).socket.shutdownOutput();
    assertThat(List.of(client.read().body(), client.read().body())).containsOnly("later");
    assertThat(client.rest()).isEmpty();
  }

  @Test
  void aHandlersHeadersAreSentButCannotChangeTheFraming() throws IOException {
    var headers =
        Headers.of(
            "Set-Cookie",
            "a=1",
            "Set-Cookie",
            "b=2",
            "Content-Length",
            "99",
            "Transfer-Encoding",
            "chunked",
            "date",
            "then");
    serve(
        request ->
            Task.done(new Response(201, headers.plus("X-Path", request.path()), Body.of("x"))));
    for (String path : List.of("/e", "/f")) {
      assertThat(connect().get(URI.create(path).toASCIIString()))
          .isEqualTo(
              new Answer(
                  201,
                  Map.of(
                      "set-cookie",
                      "a=1\nb=2",
                      "content-length",
                      "1",
                      "date",
                      "then",
                      "x-path",
                      path),
                  "x"));
    }
  }

  @Test
  void rawTcpIsServedUntilTheClientStopsSending() throws IOException {
    StreamHandler greeter = input -> Body.of("hi\n").followedBy(input);
    server = closeLater(Engine.named(engine).serveTcp(greeter, settings.build()));
    RawClient tcp = connect();
    assertThat(tcp.bytes(3)).isEqualTo("hi\n");
    assertThat(tcp.send("one").bytes(3)).isEqualTo("one");
    tcp.send("two").socket.shutdownOutput();
    assertThat(tcp.rest()).isEqualTo("two");
  }

  private static String utf8(Answer answer) {
    return new String(answer.body().getBytes(ISO_8859_1), UTF_8);
  }
}
