package dev.threeply.contract;

import static dev.threeply.contract.RawClient.head;
import static dev.threeply.contract.RawClient.post;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.threeply.api.Body;
import dev.threeply.api.Response;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Malformed and oversized requests get a status that the client really receives. */
class RefusalTest extends EngineContract {
  private static final String CHUNKED = "Transfer-Encoding: chunked";

  @BeforeEach
  void start() throws IOException {
    serve(Samples::handle);
  }

  @Test
  void aMalformedRequestIsRefusedAndTheConnectionClosed() throws IOException {
    assertRefusals(
        List.of(
            entry("nonsense\r\n\r\n", 400),
            entry("GET /a HTTP/1.1\nHost: x\n\n", 400),
            entry("GET /a b HTTP/1.1\r\nHost: x\r\n\r\n", 400),
            entry(
                "GET /a HTTP/2.0\r\nHost: x\r\n\r\n",
                has(Difference.OTHER_VERSIONS_GET_400) ? 400 : 505),
            entry("GET /a HTTP/1.1\r\n\r\n", 400),
            entry("GET /a HTTP/1.1\r\nHost:\r\n\r\n", 400),
            entry(head("GET", "/a", "Host: second"), 400),
            entry(head("G(T", "/a"), has(Difference.MALFORMED_METHOD_GETS_500) ? 500 : 400),
            entry(head("GET", "a"), 400),
            entry(head("GET", "/a", "Feed: a\nContent-Length: 1"), 400),
            entry(head("GET", "/a", ": no name"), 400),
            entry(head("GET", "/a#part"), 400),
            entry(head("GET", "/ÿ"), 400),
            entry(head("GET", "/a", "No colon"), 400),
            entry(head("GET", "/a", "Space : x"), 400),
            entry(head("GET", "/a", "Folded: a", " b"), 400),
            entry(head("GET", "/a", "Nul: a\0b"), 400),
            entry(head("GET", "/a", "Return: a\rb"), 400),
            entry(head("GET", "/a", "Expect: miracles"), 417)));
  }

  @Test
  void anyDoubtAboutWhereABodyEndsIsRefused() throws IOException {
    assertRefusals(
        List.of(
            entry(head("POST", "/a", "Content-Length: -1"), 400),
            entry(head("POST", "/a", "Content-Length: +1") + "x", 400),
            entry(head("POST", "/a", "Content-Length: 1, 1") + "x", 400),
            entry(head("POST", "/a", "Content-Length: 1", "Content-Length: 2") + "xy", 400),
            entry(head("POST", "/a", "Content-Length: 99999999999999999999"), 400),
            entry(head("POST", "/a", "Content-Length: 5", CHUNKED) + "0\r\n\r\n", 400),
            entry(head("POST", "/a", "Transfer-Encoding: gzip"), 400),
            entry(head("POST", "/a", "Transfer-Encoding: gzip, chunked") + "0\r\n\r\n", 501),
            entry("POST /a HTTP/1.0\r\n" + CHUNKED + "\r\n\r\n0\r\n\r\n", 400),
            entry(head("POST", "/a", CHUNKED) + "zz\r\n", 400),
            entry(head("POST", "/a", CHUNKED) + "-0\r\n\r\n", 400),
            entry(head("POST", "/a", CHUNKED) + "0\r\n\n\r\n", 400),
            entry(head("POST", "/a", CHUNKED) + "+1\r\nx\r\n0\r\n\r\n", 400),
            entry(head("POST", "/a", CHUNKED) + "1\r\nxyz0\r\n\r\n", 400),
            entry(head("POST", "/a", CHUNKED) + "1".repeat(100_000), 400),
            entry(head("POST", "/a", CHUNKED) + "1\r\nxyz\r\n0\r\n\r\n", 400)));
  }

  @Test
  void pastALimitComesAStatusEvenWhileTheClientIsStillSending() throws IOException {
    String huge = "x".repeat(Body.BUFFER_LIMIT + 1);
    assertRefusals(
        List.of(
            entry(head("GET", "/" + "x".repeat(8192)), 414),
            entry(head("GET", "/" + huge), 414),
            entry(
                head("GET", "/a", "Big: " + huge),
                has(Difference.LARGE_HEADERS_GET_400) ? 400 : 431),
            entry(head("GET", "/a", Collections.nCopies(200, "A: b").toArray(String[]::new)), 431),
            entry(post("/a", huge), 413)));
    String chunked =
        head("POST", "/a", CHUNKED) + Integer.toHexString(huge.length()) + "\r\n" + huge;
    assertThat(connect().send(chunked).read().status()).isEqualTo(413);
  }

  @Test
  void oneHugeChunkIsStreamedOrRefusedButNeverHeldWhole() throws IOException {
    serve(request -> request.body().next().map(_ -> Response.text("begun")));
    Answer answer =
        connect().send(head("POST", "/", CHUNKED) + "40000000\r\nthe start of 1 GiB").read();
    assertThat(answer.status()).isEqualTo(has(Difference.HUGE_CHUNK_GETS_413) ? 413 : 200);
  }

  @Test
  void justBelowTheLimitsARequestIsServed() throws IOException {
    assertThat(connect().get("/" + "x".repeat(8191), "Big: " + "x".repeat(24_000)).status())
        .isEqualTo(200);
  }

  @Test
  void aPathThatIsNotPercentEncodedUtf8IsRefused() throws IOException {
    for (String target : List.of("/%", "/%zz", "/%-1", "/%+1", "/%ff", "/a%00")) {
      assertThat(connect().get(target).status()).as(target).isEqualTo(400);
    }
  }

  @Test
  void aBodyThatIsCutShortIsNotTakenForAWholeOne() throws IOException {
    RawClient client = connect().send(head("POST", "/a", "Content-Length: 9") + "half");
    client.socket.shutdownOutput();
    assertThat(client.read().status()).isEqualTo(400);
  }

  @Test
  void pastTheConnectionCapComes503AndAPlaceThatFreesIsUsed() throws IOException {
    settings.maxConnections(2);
    serve(Samples::handle);
    RawClient first = connect();
    first.get("/hello");
    connect().get("/hello");
    RawClient third = connect().send(head("GET", "/hello"));
    if (has(Difference.CLIENTS_PAST_THE_CAP_WAIT)) {
      third.socket.setSoTimeout(100);
      assertThatThrownBy(third::read).isInstanceOf(SocketTimeoutException.class);
      third.socket.setSoTimeout(60_000);
      first.close();
      assertThat(third.read().status()).isEqualTo(200);
      return;
    }
    assertThat(third.read().status()).isEqualTo(503);
    first.close();
    eventually(() -> assertThat(server.connections()).isEqualTo(1));
    assertThat(connect().get("/hello").status()).isEqualTo(200);
  }

  private void assertRefusals(List<Map.Entry<String, Integer>> cases) throws IOException {
    for (var refused : cases) {
      String label = refused.getKey().substring(0, Math.min(80, refused.getKey().length()));
      try (RawClient client = connect().send(refused.getKey())) {
        assertThat(client.read().status()).as(label).isEqualTo(refused.getValue());
        assertThat(client.rest()).as(label).isEmpty();
      }
    }
  }
}
