package dev.threeply.compare.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceScenarioTest {
  private static final String TWO_QUESTIONS =
      """
      format = 1
      load.connections = 10
      route = [{ path = "/" }]
      variant = [
        { name = "capacity", load.search.p99 = "1s" },
        { name = "rate", load.rate = 50, measure = "p99_ms" },
      ]
      """;

  @TempDir Path folder;

  private Scenario read(String toml) throws IOException {
    return ScenarioFile.read(
        Files.writeString(folder.resolve("a.toml"), toml), Scenario.Length.FULL);
  }

  private Route route(String keys) throws IOException {
    return read("format = 1\nload.connections = 1\n[[route]]\n" + keys)
        .variants()
        .getFirst()
        .traffic()
        .routes()
        .getFirst();
  }

  @Test
  void aVariantMayBeJudgedOnOneOfItsOwnRoutes() {
    Scenario scenario = Catalog.builtIn("frameworks", Scenario.Length.FULL);
    assertThat(scenario.variants())
        .map(variant -> scenario.judging().measureOf(variant).route())
        .containsExactly("", "", "fast");
  }

  @Test
  void eachVariantHasItsOwnMeasureAndChecks() throws IOException {
    Scenario scenario =
        read(TWO_QUESTIONS + "expect = { engines = 'a', checks = ['P99<1s', 'capacity>5'] }");

    assertThat(scenario.variants())
        .map(variant -> scenario.judging().measureOf(variant).column())
        .containsExactly(Column.CAPACITY_PER_SECOND, Column.P99_MS);
    assertThat(scenario.checksOf(scenario.variants().getFirst(), "a"))
        .map(Check::text)
        .containsExactly("capacity>5");
    assertThat(scenario.checksOf(scenario.variants().getLast(), "a"))
        .map(Check::text)
        .containsExactly("p99<1s");
    assertThat(scenario.checksOf(scenario.variants().getLast(), "b")).isEmpty();
  }

  @Test
  void aCheckGivesTheFigureThatMissedIt() throws IOException {
    Scenario scenario =
        read(TWO_QUESTIONS + "expect.checks = ['capacity>=500', 'errors<1%', 'rps>9']");
    Check capacity = scenario.checksOf(scenario.variants().getFirst(), "a").getFirst();
    var latency = new Histogram(3);
    latency.recordValue(1);
    Row row =
        Row.EMPTY
            .withLatency(latency, TimeUnit.MILLISECONDS)
            .with(Column.OK, 98)
            .with(Column.TIMEOUTS, 2)
            .with(Column.REQUESTS_PER_SECOND, 9.5);

    assertThat(capacity.missIn(row.with(Column.CAPACITY_PER_SECOND, 500))).isEmpty();
    assertThat(capacity.missIn(row.with(Column.CAPACITY_PER_SECOND, 499))).contains("it was 499");
    assertThat(capacity.missIn(Row.EMPTY)).contains("it was not measured");
    assertThat(scenario.checksOf(scenario.variants().getLast(), "a"))
        .flatMap(check -> check.missIn(row).stream().toList())
        .containsExactly("it was 2%");
  }

  @Test
  void bracesInABodyStayUnlessTheRouteHasData() throws IOException {
    var http = (Route.Http) route("path = '/'\nbody = '{name} ${name} $${NAME}'").request();

    assertThat(http.values()).isEmpty();
    assertThat(UTF_8.decode(http.message().body()).toString()).isEqualTo("{name} ${name} ${NAME}");
  }

  @Test
  void aVariableInAPathIsEncodedAndNeverDescribed() throws IOException {
    Route route = route("path = '/${PATH}'");

    assertThat(route.path(Level.of(1))).contains("%2F").doesNotContain("PATH");
    assertThat(route.name() + " " + route.describe()).isEqualTo("/${PATH} GET /${PATH}");
  }

  @Test
  void aChangedDataFileChangesWhatAResumedRunCompares() throws IOException {
    Files.writeString(folder.resolve("ids.csv"), "id\n1\n");
    String before = route("path = '/{id}'\ndata = 'ids.csv'").details();
    Files.writeString(folder.resolve("ids.csv"), "id\n2\n");

    assertThat(route("path = '/{id}'\ndata = 'ids.csv'").details()).isNotEqualTo(before);
  }

  @Test
  void mistakesShowWhenTheFileIsRead() throws IOException {
    Files.writeString(folder.resolve("ids.csv"), "id\n1\n");

    assertThatThrownBy(() -> route("path = '/{sku}'\ndata = 'ids.csv'"))
        .hasMessageContainingAll("route[1].data", "{sku}");
    assertThatThrownBy(() -> route("path = '/{random(9,1)}'")).hasMessageContaining("no range");
    assertThatThrownBy(() -> route("path = '/'\nbody_file = 'none'"))
        .hasMessageContaining("body_file: expected a file");
    assertThatThrownBy(() -> route("path = '/'\nheaders.A = '${THREEPLY_UNSET}'"))
        .hasMessageContaining("THREEPLY_UNSET to be set");
    assertThatThrownBy(() -> route("path = '/'\n[expect]\nchecks = 'capacity>1'"))
        .hasMessageContaining("a search in [load]");
  }
}
