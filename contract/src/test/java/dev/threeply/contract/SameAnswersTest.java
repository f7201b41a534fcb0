package dev.threeply.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.api.Engine;
import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import java.io.IOException;
import java.net.SocketException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/**
 * However requests are cut, the built-in engines answer alike, apart from each {@link Difference}.
 */
class SameAnswersTest {
  private static final Map<String, Server> SERVERS = new TreeMap<>();

  @BeforeContainer
  static void start() throws IOException {
    for (Engine engine : Engine.all()) {
      SERVERS.put(
          engine.name(),
          engine.serve(Samples::handle, Settings.builder().port(0).threads(2).build()));
    }
    assertThat(SERVERS)
        .containsOnlyKeys(
            "thread-pool",
            "event-loop",
            "virtual-threads",
            "thread-per-connection",
            "virtual-threads-plain");
  }

  @AfterContainer
  static void stop() {
    SERVERS.values().forEach(Server::close);
  }

  @Property(tries = 400, seed = "2011", edgeCases = EdgeCasesMode.NONE)
  void generatedRequestsCutAtRandomPointsGetTheSameAnswers(
      @ForAll @Size(min = 1, max = 4) List<@From("requests") String> requests, @ForAll long cuts)
      throws IOException {
    String sent = upToTheClosingOne(requests);
    var random = new Random(cuts);
    List<String> expected = transcript(SERVERS.get("event-loop"), sent, () -> sent.length());
    assertThat(expected).isNotEmpty();
    for (var server : SERVERS.entrySet()) {
      assertThat(transcript(server.getValue(), sent, () -> 1 + random.nextInt(40)))
          .as(server.getKey())
          .isEqualTo(expected);
    }
  }

  /** RFC 9112, section 9.6: a client sends nothing after a request that closes the connection. */
  private static String upToTheClosingOne(List<String> requests) {
    var sent = new StringBuilder();
    for (String request : requests) {
      sent.append(request);
      if (request.contains(" HTTP/1.0\r\n") && !request.contains("Connection: keep-alive")) {
        break;
      }
    }
    return sent.toString();
  }

  /** All that comes back, with each head's lines in lower case and in one order, and no Date. */
  private static List<String> transcript(Server server, String sent, IntSupplier cut)
      throws IOException {
    try (var client = new RawClient(server.address())) {
      try {
        for (int from = 0, to; from < sent.length(); from = to) {
          to = Math.min(sent.length(), from + cut.getAsInt());
          client.send(sent.substring(from, to));
        }
        client.socket.shutdownOutput();
      } catch (SocketException _) {
        // The server has said its last word, and closed.
      }
      return Stream.of(client.rest().split("(?=HTTP/1\\.1 \\d{3} )", -1))
          .map(SameAnswersTest::normalised)
          .toList();
    }
  }

  private static String normalised(String response) {
    String[] headAndBody = response.split("\r\n\r\n", 2);
    Stream<String> headers =
        headAndBody[0].lines().skip(1).map(line -> line.toLowerCase(Locale.ROOT));
    return response.substring(0, 12)
        + headers.filter(line -> !line.startsWith("date:")).sorted().toList()
        + headAndBody[1];
  }

  @Provide
  Arbitrary<String> requests() {
    Arbitrary<String> method = Arbitraries.of("GET", "GET", "POST", "HEAD", "PUT", "get", "PURGE");
    Arbitrary<String> odd =
        Arbitraries.strings().withChars("ab/.%20?&=+;:@[]{|\"~*é").ofMaxLength(8);
    Arbitrary<String> target =
        Arbitraries.oneOf(
            Arbitraries.of(
                "/hello", "/stream", "/status?code=204", "/status?code=404", "/a", "http://h/a?b"),
            odd.map(text -> "/" + text));
    Arbitrary<String> version = Arbitraries.of("1.1", "1.1", "1.1", "1.1", "1.0");
    Arbitrary<String> header =
        Arbitraries.oneOf(
            Arbitraries.of(
                "Connection: keep-alive",
                "Accept: */*",
                "Upgrade: h2c",
                "Content-Encoding: br",
                "Content-Type: a/b;;",
                "Cookie: a=b; c"),
            Arbitraries.strings()
                .withChars("ab, \t:\"é")
                .ofMaxLength(6)
                .map(value -> "X-Note:" + value));
    Arbitrary<String> headers =
        header.map(line -> line + "\r\n").list().ofMaxSize(3).map(lines -> String.join("", lines));
    Arbitrary<String> content =
        Arbitraries.strings().withChars("xy\r\n0").ofMinLength(1).ofMaxLength(30);
    Arbitrary<String> body =
        Arbitraries.oneOf(
            Arbitraries.just("\r\n"),
            content.map(text -> "Content-Length: " + text.length() + "\r\n\r\n" + text),
            content.map(
                text ->
                    "Transfer-Encoding: chunked\r\n\r\n"
                        + Integer.toHexString(text.length())
                        + "\r\n"
                        + text
                        + "\r\n0\r\n\r\n"));
    return Combinators.combine(method, target, version, headers, body)
        .as((m, t, v, h, b) -> m + " " + t + " HTTP/" + v + "\r\nHost: test\r\n" + h + b);
  }
}
