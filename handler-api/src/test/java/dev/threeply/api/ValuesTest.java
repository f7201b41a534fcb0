package dev.threeply.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
  @Test
  void aQueryIsDecodedAsAFormAndAPathIsNot() {
    Request request = Request.get("/a+b%20c?flag&&te%78t=a+b%2B%C3%A9=&text=second");
    assertThat(request.path()).isEqualTo("/a+b c");
    assertThat(request.query("text")).contains("a b+é=");
    assertThat(request.query("flag")).contains("");
    assertThat(request.query("other")).isEmpty();
  }

  @Test
  void aBadlyEncodedParameterIs400() {
    assertThatThrownBy(() -> Request.get("/?text=%ff").query("text"))
        .isInstanceOfSatisfying(HttpException.class, e -> assertThat(e.status()).isEqualTo(400));
  }

  @Test
  void headerNamesMatchInAnyLetterCase() {
    Headers headers = Headers.of("Accept", "A, b", "Other", "x", "ACCEPT", ",c");
    assertThat(headers.tokens("accept")).containsExactly("a", "b", "c");
    assertThat(headers.with("accept", "d")).isEqualTo(Headers.of("Other", "x", "accept", "d"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\nb", "a\rb", "a\0b", "\u010a"})
  void nothingThatCouldSplitAHeaderGetsIntoOne(String text) {
    assertThatThrownBy(() -> Headers.of("Name", text)).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> Headers.NONE.plus(text, ""))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> new Call(text, URI.create("http://a/"), Headers.NONE, Body.empty()))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aCallRefusesWhatFetchCannotSend() {
    assertThatThrownBy(() -> Call.get(URI.create("https://a/"))).hasMessageContaining("https");
    assertThatThrownBy(() -> Call.get(URI.create("http://me:secret@a/")))
        .hasMessageContaining("Authorization")
        .hasMessageNotContaining("secret");
  }

  @Test
  void aSettingOutOfRangeIsNamed() {
    assertThatThrownBy(() -> Settings.builder().threads(0).build())
        .hasMessage("threads must be 1 to 100000, not 0");
  }
}
