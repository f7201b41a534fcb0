package dev.threeply.report.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.report.MadeUp;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoadPageTest {
  @Test
  void aRunIsShownOverTimeAndByPercentile() {
    assertThat(LoadPage.html(step(100, 0)))
        .contains(">Latency over time<", ">Throughput over time<", ">Latency by percentile<")
        .contains("Time since the start: 2 s\t100 req/s")
        .doesNotContain("at each rate");
  }

  @Test
  void stepsAreMarkedInTimeAndComparedByRate() {
    assertThat(LoadPage.html(MadeUp.both(step(100, 0), step(400, 3))))
        .contains(
            ">100/s<",
            ">400/s<",
            ">Latency at each rate<",
            "Requests offered each second: 400\t4 ms");
  }

  private static List<Row> step(int rate, int start) {
    Row total =
        MadeUp.row("a", 1)
            .with(Column.RATE, rate)
            .with(Column.REQUESTS_PER_SECOND, rate)
            .with(Column.P50_MS, 0.5)
            .with(Column.P99_MS, rate / 100.0);
    return Stream.concat(
            Stream.of(total),
            IntStream.range(start, start + 3).mapToObj(s -> total.with(Column.SECOND, s)))
        .toList();
  }
}
