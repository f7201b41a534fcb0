package dev.threeply.generator.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.threeply.formats.input.BadInput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetTest {
  @ParameterizedTest
  @CsvSource({
    "http://localhost:8080, http://localhost:8080, /",
    "localhost:8080?a=1, http://localhost:8080, /?a=1",
    "HTTPS://Example.TEST/a/B#part, https://example.test, /a/B",
    "http://my_service:80/a b/é?q={x}%20, http://my_service, /a%20b/%C3%A9?q={x}%20",
    "http://[::1]:81/@me, http://[::1]:81, /@me",
    "http://bücher.test, http://xn--bcher-kva.test, /"
  })
  void urlsAreReadAsPeopleTypeThem(String url, String origin, String path) {
    assertThat(Target.of(url).origin()).hasToString(origin);
    assertThat(Target.of(url).message().path()).isEqualTo(path);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ftp://a:MARKER@h/",
        "http://a:MARKER@",
        "http://a:MARKER%@h",
        "http://h:70000",
        "http://a:MARKER/x@h"
      })
  void aBadUrlIsRefusedWithoutBeingRepeated(String url) {
    assertThatThrownBy(() -> Target.of(url))
        .isInstanceOf(BadInput.class)
        .hasMessageNotContaining("MARKER");
  }

  @Test
  void credentialsInAUrlBecomeAHeader() {
    Target target = Target.of("http://me:p%40ss+@localhost/");

    assertThat(Plan.of(target).head(target)).contains("Authorization: Basic bWU6cEBzcys=\r\n");
    assertThat(target.toString()).doesNotContain("bWU6", "p%40ss");
  }

  @ParameterizedTest
  @ValueSource(strings = {"A: b\r\nC: d", "no colon", "a b: c", ": c"})
  void aHeaderStaysOneHeader(String line) {
    assertThatThrownBy(() -> Header.parse(line)).isInstanceOf(BadInput.class);
  }

  @Test
  void aGivenHostHeaderReplacesTheUrls() {
    Target target = Target.of("localhost").withHeader("host: other");

    assertThat(Plan.of(target).head(target)).isEqualTo("GET / HTTP/1.1\r\nhost: other\r\n\r\n");
  }
}
