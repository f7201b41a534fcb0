package dev.threeply.formats.results;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://db/app?user=ann&password=MARKER&ssl=true",
        "jdbc:h2:tcp://db/app;USER=sa;PASSWORD=MARKER",
        "jdbc:sqlserver://db;password={a;MARKER}",
        "jdbc:oracle:thin:ann/MARKER@db:1521/app",
        "http://ann:MARKER@host/",
        "http://ann:a@MARKER@host/",
        "postgres://ann:a/MARKER@host/",
        "https://MARKER@host/",
        "no URL in 'ann:MARKER@host:80/'",
        "/data?api_key=MARKER&n=1",
        "Authorization: Bearer MARKER",
        "Cookie: a=1; b=MARKER",
        "X-Api-Key: MARKER",
        "-Ddb.password=\"two MARKER\"",
        "--db-password MARKER",
        "{\"token\": \"MARKER\"}"
      })
  void aSecretIsHiddenAndHidingAgainChangesNothing(String text) {
    String once = Secrets.redact(text);
    assertThat(once).doesNotContain("MARKER").contains("***");
    assertThat(Secrets.redact(once)).isEqualTo(once);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "threads=200 loops=1",
        "localhost:8080/user?mail=a@b.example",
        "t.toml: route[1].headers.Authorization: expected one line",
        "http://127.0.0.1:8080/user?mail=a@b.example",
        "-Xmx1g -XX:+UseG1GC"
      })
  void textWithoutSecretsStaysAsItIs(String text) {
    assertThat(Secrets.redact(text)).isEqualTo(text);
  }

  @Test
  void theSettingsAfterASecretSurviveToTellRowsApart() {
    assertThat(Secrets.redact("db-password=x threads=200"))
        .isEqualTo("db-password=*** threads=200");
  }

  @Test
  void wholeWordsLoseTheirSecretsHoweverTheyAreWritten() {
    assertThat(
            Secrets.command(
                List.of("me:MARKER@h:1/", "MARKER@h", "-qH", "X-A: MARKER", "-qHX-B: MARKER")))
        .doesNotContain("MARKER")
        .contains("@h:1/");
    assertThat(Secrets.setting("-Ddb.password=two words")).isEqualTo("-Ddb.password=***");
  }

  @Test
  void aHeaderOfUnknownPurposeLosesItsValue() {
    assertThat(Secrets.header("X-Tenant", "MARKER")).isEqualTo("X-Tenant: ***");
    assertThat(Secrets.header("Accept", "text/html")).isEqualTo("Accept: text/html");
  }

  @Test
  void aCommandIsQuotedAndStillWholeInARow() {
    String command =
        Secrets.command(
            List.of(
                "load",
                "-H",
                "Cookie: a=b",
                "-HX-Id: 7",
                "-A",
                "a:b",
                "http://h/?token=t",
                "it's"));
    assertThat(Row.EMPTY.with(Column.COMMAND, command).text(Column.COMMAND))
        .isEqualTo("load -H 'Cookie: ***' '-HX-Id: ***' -A '***' 'http://h/?token=***' 'it'\\''s'");
  }
}
