package dev.threeply.workshop.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.ResultsReader;
import dev.threeply.serve.Engines;
import dev.threeply.testing.Chromium;
import dev.threeply.testing.CommandRun;
import dev.threeply.workshop.Excerpt;
import dev.threeply.workshop.timeline.Stage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;

/** The lab as a teacher uses it: in a browser, by keyboard. */
class LabTest {
  private static final int POOL = 0;
  private static final int LOOP = 1;
  private static final int VIRTUAL = 2;

  @TempDir static Path folder;
  private static Lab lab;
  private static ChromeDriver browser;

  @BeforeAll
  static void start() throws Exception {
    browser = Chromium.projector();
    lab = new Lab(List.of(0), folder);
  }

  @AfterAll
  static void theEnginesEndWithIt() {
    if (lab != null) {
      browser.quit();
      List<ProcessHandle> engines =
          ProcessHandle.current()
              .children()
              .filter(p -> p.info().commandLine().orElse("").contains("-Xmn24m"))
              .toList();
      lab.close();
      assertThat(engines).hasSize(4).noneMatch(ProcessHandle::isAlive);
    }
  }

  @BeforeEach
  void open() {
    browser.get(lab.url().toString());
    until(() -> figure("rate", LOOP) > 0);
  }

  @Test
  void thePoolLevelsOffAndABlockingCallStallsOnlyTheLoop() throws IOException {
    // 20 threads / 100 ms allows 200 req/s.
    browser.findElement(By.name("rate")).sendKeys(Keys.END);
    slide("threads", 20);
    slide("connections", 100);
    until(
        () ->
            figure("rate", POOL) > 150
                && figure("rate", POOL) < 230
                && figure("p99", POOL) > 400
                && figure("rate", LOOP) > 600
                && figure("rate", VIRTUAL) > 600);

    slide("connections", 10);
    until(() -> figure("p99", LOOP) < 200 && figure("p99", POOL) < 200);
    browser.findElement(By.cssSelector("[value=BLOCKING_CALL]")).sendKeys(Keys.SPACE);
    until(
        () ->
            figure("p99", LOOP) > 350 && figure("p99", POOL) < 200 && figure("p99", VIRTUAL) < 200);

    browser.findElement(By.id("save")).sendKeys(Keys.ENTER);
    until(() -> text("#message").startsWith("Saved"));
    Path saved = Path.of(text("#message").replaceFirst(".*threeply plot ", ""));
    assertThat(ResultsReader.read(saved))
        .anyMatch(row -> row.text(Column.NOTE).equals("blocking call"));
    assertThat(CommandRun.of("plot", saved, "--out", folder.resolve("plots")).svg())
        .contains("event-loop");
    assertThat(browser.executeScript("return document.documentElement.scrollHeight"))
        .isEqualTo(720L);
  }

  @Test
  void capturedRequestsAreSteppedThroughWithTheirSource() {
    browser.findElement(By.id("capture")).sendKeys(Keys.ENTER);
    until(() -> text("#step").startsWith("Step 1 of"));
    assertThat(text("#step")).contains("1 read request, on poller");
    assertThat(text("#source")).contains("InputBuffer.java", "void fill(");

    browser.switchTo().activeElement().sendKeys(Keys.ARROW_RIGHT);
    assertThat(text("#step")).startsWith("Step 2 of");
    assertThat(browser.findElements(By.cssSelector(".cell.current"))).isNotEmpty();
  }

  @Test
  void everyStageHasItsSource() throws IOException {
    Set<String> references = new TreeSet<>();
    for (Workload workload : Workload.values()) {
      for (Stage stage : Stage.values()) {
        for (String engine : Engines.HEADLINE) {
          references.add(ExplainedTimeline.source(engine, workload, stage));
        }
      }
    }
    for (String reference : references) {
      assertThat(Excerpt.of(reference).code()).contains("(");
    }
  }

  @Test
  void otherOriginsOtherNamesAndOtherControlsAreRefused() throws IOException {
    String host = "Host: " + lab.url().getAuthority();
    String controls =
        "{\"workload\":\"TIMER\",\"connections\":10,\"rate\":100,\"waitMs\":100,\"threads\":10,\"fault\":\"NONE\"}";

    assertThat(lab.url().getHost()).isEqualTo("127.0.0.1");
    assertThat(post(controls, host)).isEqualTo(200);
    assertThat(post(controls, "Host: rebound.example:" + lab.url().getPort())).isEqualTo(403);
    assertThat(post(controls, host + "\r\nOrigin: http://other.example")).isEqualTo(403);
    assertThat(post(controls, host + "\r\nOrigin: null")).isEqualTo(403);
    for (String bad :
        List.of(
            "null",
            "{}",
            "[",
            controls.replace(":10,\"rate", ":1000000,\"rate"),
            controls.replace("}", ",\"url\":\"x\"}"))) {
      assertThat(post(bad, host)).as(bad).isEqualTo(400);
    }
  }

  private static int post(String body, String headers) throws IOException {
    try (var socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), lab.url().getPort())) {
      String request =
          "POST /controls HTTP/1.0\r\n"
              + headers
              + "\r\nContent-Length: "
              + body.length()
              + "\r\n\r\n"
              + body;
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return Integer.parseInt(
          new String(socket.getInputStream().readAllBytes(), UTF_8).substring(9, 12));
    }
  }

  private static void slide(String name, int value) {
    browser
        .findElement(By.name(name))
        .sendKeys(Keys.HOME + Keys.ARROW_RIGHT.toString().repeat(value / 10 - 1));
  }

  private static double figure(String measure, int engine) {
    String shown = text("tr[data-measure=" + measure + "] > :nth-child(" + (engine + 2) + ")");
    return shown.matches("[\\d,.]+") ? Double.parseDouble(shown.replace(",", "")) : Double.NaN;
  }

  private static String text(String selector) {
    return browser.findElement(By.cssSelector(selector)).getText();
  }

  private static void until(Callable<Boolean> condition) {
    await().pollInSameThread().atMost(60, SECONDS).until(condition);
  }
}
