package dev.threeply.formats.results;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.formats.input.TomlFile;
import java.io.PrintWriter;
import java.io.StringWriter;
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
        "/in?user[password]=MARKER",
        "/in?user%5Bkey%5D=MARKER",
        "db.password.prod=MARKER",
        "stripeKey=MARKER",
        "stripekey=MARKER",
        "AWS_SECRET_ACCESS_KEY_2=MARKER",
        "-Dtoken.prod=MARKER",
        "API_TOKENS=MARKER",
        "rate_limit_key=MARKER",
        "X-Token-Of-User: MARKER",
        "  DB_PASSWORD_2: 'MARKER',",
        "password: MARKER",
        "/in?tokenid=MARKER&authcode=MARKER",
        "apitokenprod=MARKER",
        "keyboardtoken=MARKER",
        "/in?next=%2Fa%3Ftoken%3DMARKER%26n%3D1",
        "/in?next=%2Fa%3Fn%3D1%26sig%3Da%2526MARKER",
        "/in?next=%252Fa%253Fuser%255Bkey%255D%253DMARKER",
        "/in?next=http%3A%2F%2Fann%3AMARKER%40host%2F",
        "INFO token: MARKER was accepted",
        "key: MARKER",
        "<password>MARKER</password>",
        "<a><ws:Token type=\"b\"><![CDATA[<MARKER]]></ws:Token></a>",
        "{\"apiKeys\": [\"a]\", \"MARKER\"], \"n\": 1}",
        "{\"apiKeys\": [\n  \"a\",\n  \"MARKER",
        "api_keys:\n  - a\n  - MARKER\nn: 1",
        "{\"authHeader\": \"a\\\"MARKER\"}",
        "next=/in?sig=MARKER",
        "passwordHash=MARKER7, and then again MARKER7",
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
        "keep-alive=true author=ann keyboard=de passengers=3 bypass=cache design=flat monkey=rhesus",
        "max_tokens=100 session-timeout=30s key_size=2048",
        "auth.toml: no such file",
        "auth: no engine is called 'x'",
        "http://keycloak:8080/a?keyword=b&next=%2Fa%3Fpage%3D2",
        "<author>Ann</author> and <key> is needed",
        "java.security.InvalidKeyException: wrong length",
        "auth-flow: no engine is called 'x'",
        "shop.toml: route: unknown key: expected routes",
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

  @Test
  void aSecretOfACommandIsMaskedWhereverAndHoweverItAppearsLater() {
    Secrets.command(
        List.of(
            "load",
            "http://ann:hush01@h/in?stripeKey=hush%2F02",
            "-H",
            "Authorization: Bearer hush03",
            "-H",
            "Cookie: a=hush04; b=hush05",
            "-kA",
            "bob:hush06",
            "--body",
            "user[password]=hush07&n=1",
            "--db-password",
            "hush 08"));
    assertThat(
            Secrets.redact(
                "hush01 hush/02 <hush03> hush04,hush05 hush06 Ym9iOmh1c2gwNg== %22hush07%22 hush%2008"))
        .isEqualTo("*** *** <***> ***,*** *** *** %22***%22 ***");
  }

  @Test
  void aSecretOfATomlFileIsMaskedInRowsAndOnTheTerminal() {
    Secrets.rememberIn(
        TomlFile.parse(
            "a.toml",
            "command = [\"app\", \"--token\", \"hush11\"]\nenvironment.DB_PASSWORD = \"hush12\"\nday = 2026-01-01\nshare = 0.5"));
    assertThat(Row.EMPTY.with(Column.NOTE, "it said hush11 hush12").text(Column.NOTE))
        .isEqualTo("it said *** ***");
    var terminal = new StringWriter();
    Secrets.masking(new PrintWriter(terminal)).printf("got %s", "hush12");
    assertThat(terminal).hasToString("got ***");
  }

  @Test
  void eachItemOfAListAndAnEncodedValueAreRemembered() {
    Secrets.rememberIn("{\"apiKeys\": [\"hush21\", \"hush22\"]} /in?next=%2Fa%3Ftoken%3Dhush23");
    assertThat(Secrets.redact("hush21 hush22 hush23")).isEqualTo("*** *** ***");
  }

  @Test
  void aWordOrNumberIsNotMaskedWithinALongerOne() {
    var values = new SecretValues();
    List.of("requests", "12345678", "hush31hush").forEach(values::add);
    String json = "{\"requests_per_second\": 9123456789, \"subrequests\": 1}";
    assertThat(values.mask(json)).isEqualTo(json);
    assertThat(values.mask("requests 12345678 xhush31hushx")).isEqualTo("*** *** x***x");
  }

  @Test
  void aShortOrCommonValueIsHiddenOnlyBesideItsName() {
    List.of("1", "200", "8080", "true", "hello", "postgres", "/", "ab12")
        .forEach(value -> assertThat(Secrets.value("password", value)).isEqualTo("***"));
    String text = "1 of 200 to postgres:8080/hello was true for crab123";
    assertThat(Secrets.redact(text)).isEqualTo(text);
  }

  @Test
  void aSecretIsMaskedInAnEnginesLabelButLeavesTheFlagsAlone() {
    Secrets.remember("flag-of-this-test");
    Row row =
        Row.EMPTY.with(Column.ENGINE, "flag-of-this-test").with(Column.FLAGS, "flag-of-this-test");
    assertThat(row.text(Column.ENGINE)).isEqualTo("***");
    assertThat(row.flags()).containsExactly("flag-of-this-test");
  }
}
