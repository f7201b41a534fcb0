package dev.threeply.generator.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.threeply.generator.plan.EncodedRequest;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.plan.ResponseCheck;
import dev.threeply.generator.plan.Target;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these texts a bar stands for CR LF. */
class HttpReplyReaderTest {
  private static ReplyReader expecting(Target target) {
    Plan plan = Plan.of(target);
    ReplyReader reply = ReplyReader.forPlan(plan);
    reply.expect(EncodedRequest.of(target, plan));
    return reply;
  }

  private static ReplyReader reply() {
    return expecting(Target.of("localhost").expecting(ResponseCheck.ANY.containing("abac")));
  }

  private static ByteBuffer bytes(String text) {
    return ISO_8859_1.encode(text.replace("|", "\r\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HTTP/1.1 200 OK|Content-Length: 6||ababac",
        "HTTP/1.1 200|content-LENGTH:\t006 ||ababac",
        "HTTP/1.1 200 OK\nContent-Length: 6\n\nababac",
        "|HTTP/1.1 200 OK|Content-Length: 6, 6|Content-Length: 6||ababac",
        "HTTP/1.1 200 OK|X: a| Content-Length: 9|Content-Length:| 6||ababac",
        "HTTP/1.0 200 OK|Connection: Keep-Alive|Content-Length: 6||ababac",
        "HTTP/1.1 100 Continue||HTTP/1.1 103 Hints|Link: x||HTTP/1.1 200 OK|Content-Length: 6||ababac",
        "HTTP/1.1 200 OK|Transfer-Encoding: chunked||3|aba|3|bac|0||",
        "HTTP/1.1 200 OK|Transfer-Encoding: gzip, Chunked||06 ;a=\"b\"|ababac|000;c|Sum: 1||"
      })
  void everyLegalFramingEndsAtItsLastByteHoweverItIsCut(String response) throws Exception {
    ByteBuffer all = bytes(response);
    for (int size = 1; size <= all.limit(); size++) {
      ReplyReader reply = reply();
      for (int at = 0; at < all.limit(); at += size) {
        ByteBuffer piece = all.slice(at, Math.min(size, all.limit() - at));
        assertThat(reply.read(piece)).isEqualTo(at + size >= all.limit());
      }
      assertThat(reply.status()).isEqualTo(200);
      assertThat(reply.body().length()).isEqualTo(6);
      assertThat(reply.body().hasExpectedText()).isTrue();
      assertThat(reply.persists()).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({"HEAD,200", "GET,204", "GET,304"})
  void someResponsesHaveNoBodyWhateverTheirHeadersSay(String method, int status) throws Exception {
    ReplyReader reply = expecting(Target.of("localhost").withMethod(method));

    assertThat(reply.read(bytes("HTTP/1.1 " + status + " X|Content-Length: 9||"))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HTTP/1.0 200 OK|Content-Length: 0||",
        "HTTP/1.1 200 OK|Connection: upgrade, Close|Content-Length: 0||",
        "HTTP/1.1 200 OK||until the end",
        "HTTP/1.1 200 OK|Transfer-Encoding: gzip||until the end",
        "HTTP/1.1 200 OK|Content-Length: 1|Transfer-Encoding: chunked||0||"
      })
  void someResponsesAreTheLastOnTheirConnection(String response) throws Exception {
    ReplyReader reply = reply();

    assertThat(reply.read(bytes(response)) || reply.endsAtClose()).isTrue();
    assertThat(reply.persists()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SSH-2.0-OpenSSH|",
        "HTTP/1.1 2000 OK|",
        "HTTP/1.1 OK|",
        "HTTP/1.1 200 OK|Content-Length: -1|",
        "HTTP/1.1 200 OK|Content-Length: 99999999999999999999|",
        "HTTP/1.1 200 OK|Content-Length: 1|Content-Length: 2|",
        "HTTP/1.1 200 OK|Transfer-Encoding: chunked||x|",
        "HTTP/1.1 200 OK|Transfer-Encoding: chunked|||",
        "HTTP/1.1 200 OK|Transfer-Encoding: chunked||1|ab|"
      })
  void aMalformedResponseIsRefused(String response) {
    assertThatThrownBy(() -> reply().read(bytes(response))).isInstanceOf(ProtocolException.class);
  }

  @Test
  void endlessHeadersAreRefused() {
    ByteBuffer endless = bytes("HTTP/1.1 200 OK|" + "A: b|".repeat(LineBuffer.MOST_BYTES / 6));

    assertThatThrownBy(() -> reply().read(endless)).hasMessageContaining("256 KiB");
  }
}
