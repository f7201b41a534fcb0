package dev.threeply.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.testing.Chromium;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

/** The report as a reader gets it: a file, alone in its folder, in Chromium. */
class BrowserTest {
  private static final String MARKUP = "<img src=x onerror=\"document.title='run'\"></svg>|*a*";

  @TempDir static Path folder;
  private static ChromeDriver browser;
  private static Path everyShape;

  @BeforeAll
  static void start() throws IOException {
    browser = Chromium.start();
    everyShape = report("every-shape", MadeUp.everyShape());
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @Test
  void findingsComeFirstThenEachScenarioThenTheSettings() {
    browser.get(everyShape.toUri().toString());
    assertThat(texts("h2"))
        .containsExactly(
            "Findings", "batch", "many", "map", "beside", "turn", "search", "Settings and machine");
    assertThat(texts("#_findings").getFirst()).contains("times as much as", "95% interval");
    assertThat(texts("#many").getFirst())
        .contains(
            "threeply compare many", "model-read", "Rerun on a quiet machine", "4,100 descriptors");
    assertThat(texts("#_settings th")).containsAll(MadeUp.ENGINES);
    assertThat(
            list(
                "return [...document.querySelectorAll('[src], [href]:not([href^=\"#\"], [href^=\"data:\"])')]"))
        .isEmpty();
  }

  @Test
  void eachShapeOfScenarioOpensWithTheChartThatSuitsIt() {
    browser.get(everyShape.toUri().toString());
    assertThat(
            list(
                "return [...document.querySelectorAll('#_findings svg title')].map(t => t.textContent)"))
        .containsExactly(
            "Throughput",
            "Throughput",
            "Who wins on throughput",
            "p99 latency on route fast",
            "p99 latency over time",
            "Capacity");
  }

  @Test
  void noTextInAChartIsClippedOrCoversOtherText() {
    browser.get(everyShape.toUri().toString());
    String script =
        """
        const faults = [];
        const inside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
        const cross = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
        for (const svg of document.querySelectorAll('svg')) {
          const texts = [...svg.querySelectorAll('text')].map(t => [t.textContent, t.getBoundingClientRect()]);
          texts.forEach(([text, box], i) => {
            if (!inside(box, svg.getBoundingClientRect()) || text.endsWith('…')) faults.push(text);
            texts.slice(0, i).filter(([, other]) => cross(box, other)).forEach(([other]) => faults.push(text + ' / ' + other));
          });
        }
        return faults;
        """;
    assertThat(browser.findElements(By.tagName("svg"))).hasSizeGreaterThan(30);
    assertThat(list(script)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {600, 1280, 1920})
  void thePageNeverScrollsSideways(int width) {
    browser.manage().window().setSize(new Dimension(width, 720));
    browser.get(everyShape.toUri().toString());
    assertThat(
            browser.executeScript(
                "return document.documentElement.scrollWidth <= window.innerWidth"))
        .isEqualTo(true);
  }

  @Test
  void noNameBecomesMarkup() throws IOException {
    List<Row> rows = MadeUp.rates("a", 1, 2);
    for (Column column : Stream.of(Column.values()).filter(column -> !column.isNumber()).toList()) {
      rows = MadeUp.with(rows, column, MARKUP);
    }
    browser.get(report("markup", rows).toUri().toString());
    assertThat(browser.findElements(By.tagName("img"))).isEmpty();
    assertThat(texts("h2")).contains(MARKUP);
    assertThat(Files.readAllLines(folder.resolve("markup/report.md")))
        .filteredOn(line -> line.contains("<img") || line.contains("|*a*"))
        .as("only the command, in its code block")
        .containsExactly("    " + MARKUP);
  }

  private static Path report(String name, List<Row> rows) throws IOException {
    Path html = Report.of(rows).writeTo(folder.resolve(name), _ -> {}).getLast();
    return Files.move(
        html, Files.createDirectory(folder.resolve(name + "-alone")).resolve("report.html"));
  }

  private static List<String> texts(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .map(WebElement::getText)
        .toList();
  }

  private static List<String> list(String script) {
    return ((List<?>) browser.executeScript(script)).stream().map(String::valueOf).toList();
  }
}
