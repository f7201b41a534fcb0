package dev.threeply.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.ResultsReader;
import dev.threeply.formats.results.Row;
import dev.threeply.serve.Jvm;
import dev.threeply.serve.SampleDatabase;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real runs, kept short. They assert what was counted and saved, and never how fast it was. */
class CompareCommandTest {
  private static final String MARKER = "m4rker-s3cret";

  /** Without the optimising compiler, a warm-up is soon over. */
  private static final String BRIEF =
      """
      format = 1
      engines = ["event-loop"]
      server.jvm_options = ["-XX:TieredStopAtLevel=1"]
      """;

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int compare(String... arguments) {
    return Main.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(Stream.concat(Stream.of("compare"), Stream.of(arguments)).toArray(String[]::new));
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private Path run() {
    return folder.resolve("run");
  }

  private List<Row> rows() throws IOException {
    return ResultsReader.read(run().resolve("results.csv"));
  }

  private Row total(String variant) throws IOException {
    return rows().reversed().stream()
        .filter(row -> row.isTotal() && row.text(Column.VARIANT).equals(variant))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void theListHasEachScenarioWithItsQuestion() {
    assertThat(compare("--list")).isZero();
    assertThat(out.toString()).containsPattern("(?m)^hello +What does each model cost");
  }

  @Test
  void resultsAreNeverOverwritten() throws IOException {
    file("results.csv", "precious");

    assertThat(compare("hello", "--out", folder.toString())).isEqualTo(2);
    assertThat(err.toString()).contains("--resume").hasLineCount(1);
    assertThat(folder.resolve("results.csv")).hasContent("precious");
  }

  @Test
  void aHandlerThatDoesNotCompileStopsTheRunBeforeAnythingIsMeasured() throws IOException {
    file("Broken.java", "class Broken { int x = nothing; }");
    String broken =
        file(
            "broken.toml",
            BRIEF + "server.handler = 'Broken.java'\nload.connections = 1\nroute.path = '/'");

    assertThat(compare("hello", broken, "--out", run().toString())).isEqualTo(2);
    assertThat(err.toString()).contains("broken.toml", "Broken.java:1: error: cannot find symbol");
    assertThat(run()).doesNotExist();
  }

  @Test
  void aServerThatDiesCostsOneLevelAndTheRunGoesOn() throws IOException {
    file(
        "Mortal.java",
        """
        import dev.threeply.api.*;
        public class Mortal implements Handler {
          public Task<Response> handle(Request request) {
            if (request.path().equals("/die")) Runtime.getRuntime().halt(9);
            return Task.done(Response.text("alive"));
          }
        }
        """);
    String mortal =
        file(
            "mortal.toml",
            BRIEF
                + """
                server.handler = "Mortal.java"
                load.connections = 4
                [[variant]]
                name = "dies"
                route.path = "/die"
                [[variant]]
                name = "lives"
                load.rate = 100
                load.phases = [{seconds = 1}, {seconds = 1, backend_delay = "5ms", note = "later"}]
                route = [
                  { name = "main", path = "/", expect_text = "alive" },
                  { name = "beside", path = "/", connections = 1, rate = 50 },
                ]
                """);

    assertThat(compare(mortal, "--quick", "--out", run().toString())).as("%s", err).isEqualTo(1);

    assertThat(total("dies").flags()).containsExactly("server-failed");
    assertThat(total("lives").number(Column.OK).orElseThrow()).isBetween(295.0, 305.0);
    assertThat(total("lives").number(Column.FOOTPRINT_MIB).orElseThrow()).isPositive();
    assertThat(rows())
        .filteredOn(row -> row.has(Column.SECOND))
        .extracting(row -> row.text(Column.SECOND) + row.text(Column.ROUTE) + row.text(Column.NOTE))
        .containsExactly("0", "0main", "0beside", "1later", "1main", "1beside");
    assertThat(run().resolve("report.html")).isNotEmptyFile();
  }

  @Test
  void aStoppedRunKeepsItsRowsLeavesNoProcessResumesAndNeverShowsASecret() throws Exception {
    try (var database = SampleDatabase.start(Jvm.plain())) {
      String password = database.jdbcUrl().replaceFirst(".*PASSWORD=", "");
      String scenario = file("secret.toml", withSecrets(database.jdbcUrl(), "10m"));
      Path printed = folder.resolve("printed.txt");

      stopAfterTheFirstLevel(scenario, printed);
      Row first = total("first");
      assertThat(first.number(Column.OK)).hasValue(200);
      assertThat(Files.readString(printed)).contains("--resume");

      file("secret.toml", withSecrets(database.jdbcUrl(), "200ms").replace("/hello", "/"));
      assertThat(compare("--resume", "--out", run().toString())).isEqualTo(2);
      assertThat(err.toString()).contains("have changed since this run began");

      file("secret.toml", withSecrets(database.jdbcUrl(), "200ms"));
      assertThat(compare("--resume", "--out", run().toString())).as("%s", err).isEqualTo(1);

      assertThat(total("first")).isEqualTo(first);
      assertThat(total("second").number(Column.BOUND_PER_SECOND)).hasValue(400);
      assertThat(total("second").number(Column.OK).orElseThrow()).isPositive();
      assertThat(total("second").text(Column.SETTINGS)).contains("jdbc:h2:tcp");
      assertThat(total("wrong").text(Column.NOTE)).startsWith("wrong answer to /hello");
      assertThat(out + "" + err + Files.readString(printed)).doesNotContain(MARKER, password);
      try (Stream<Path> written = Files.walk(run())) {
        assertThat(written.filter(Files::isRegularFile))
            .hasSizeGreaterThan(4)
            .allSatisfy(
                file -> assertThat(file).content(ISO_8859_1).doesNotContain(MARKER, password));
      }
    }
  }

  private static String withSecrets(String jdbcUrl, String secondWindow) {
    return BRIEF
        + """
        server.settings.jdbc-url = "%2$s"
        load.connections = 4
        route = { path = "/hello", headers = { Authorization = "Bearer %1$s", X-Own = "%1$s" } }
        [[variant]]
        name = "first"
        load = { requests = 200, batches = 3 }
        [[variant]]
        name = "second"
        load = { wait = "10ms", window = "%3$s" }
        theory = {}
        route.path = "/delay?ms={wait_ms}"
        [[variant]]
        name = "wrong"
        route = { path = "/hello?token=%1$s", expect_text = "Goodbye" }
        """
            .formatted(MARKER, jdbcUrl, secondWindow);
  }

  /** SIGTERM, which the JVM treats as it does Ctrl-C. */
  private void stopAfterTheFirstLevel(String scenario, Path printed) throws Exception {
    Jvm jvm = Jvm.plain().withOptions(List.of("-XX:TieredStopAtLevel=1"));
    Process compare =
        new ProcessBuilder(
                jvm.command(Main.class, "compare", scenario, "--quick", "--out", run().toString()))
            .redirectErrorStream(true)
            .redirectOutput(printed.toFile())
            .start();
    try {
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> !compare.isAlive() || Files.readString(printed).contains("first, 4 conn"));
      List<ProcessHandle> family = compare.descendants().toList();
      compare.destroy();

      assertThat(compare.waitFor(1, TimeUnit.MINUTES)).isTrue();
      assertThat(family).as(Files.readString(printed)).hasSizeGreaterThan(1);
      assertThat(family).noneMatch(ProcessHandle::isAlive);
    } finally {
      compare.destroyForcibly();
    }
  }
}
