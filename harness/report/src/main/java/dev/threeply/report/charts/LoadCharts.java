package dev.threeply.report.charts;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.charts.drawing.SeriesStyle;
import dev.threeply.report.logs.RunLog;
import dev.threeply.report.model.Level.Dimension;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The charts of one run of {@code load}: over time, by offered rate, and by percentile. */
public final class LoadCharts {
  private LoadCharts() {}

  /** Takes a point for each of the run's steps, and its rows for single seconds. */
  public static List<Chart> of(List<Point> steps, List<Row> seconds) {
    return Stream.of(overTime(seconds), byRate(steps), percentiles(steps))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Chart> overTime(List<Row> seconds) {
    List<Plot.Event> steps = new ArrayList<>();
    String rate = "";
    for (Row row : seconds) {
      if (!row.text(Column.RATE).equals(rate)) {
        rate = row.text(Column.RATE);
        steps.add(
            new Plot.Event(
                number(row, Column.SECOND), NumberText.of(number(row, Column.RATE)) + "/s"));
      }
    }
    RunLog run = new RunLog("", seconds.stream().map(LoadCharts::interval).toList(), "", "");
    return RunCharts.of(run, steps.size() > 1 ? steps : List.of());
  }

  private static RunLog.Interval interval(Row row) {
    double failed = row.number(Column.ERRORS).orElse(0) + row.number(Column.TIMEOUTS).orElse(0);
    double seconds = number(row, Column.SECONDS);
    return new RunLog.Interval(
        number(row, Column.SECOND),
        number(row, Column.REQUESTS_PER_SECOND),
        seconds > 0 ? failed / seconds : failed,
        number(row, Column.P50_MS),
        number(row, Column.P99_MS),
        number(row, Column.MAX_MS));
  }

  private static List<Chart> byRate(List<Point> steps) {
    List<Point> rated = steps.stream().filter(step -> step.level().rate() > 0).toList();
    if (rated.size() < 2) {
      return List.of();
    }
    Axis x =
        Axis.forLevels(Dimension.RATE.title, rated.stream().map(p -> p.level().rate()).toList());
    List<Plot.Series> latency =
        List.of(
            byRate(rated, "p99", RunCharts.P99, Column.P99_MS),
            byRate(rated, "median", RunCharts.MEDIAN, Column.P50_MS));
    List<Plot.Series> served =
        List.of(
            byRate(rated, "good responses", RunCharts.MEDIAN, Column.REQUESTS_PER_SECOND),
            new Plot.Series(
                "offered",
                SeriesStyle.THEORY,
                SeriesBuilder.dots(rated, p -> new Plot.Dot(p.level().rate(), p.level().rate()))));
    String caption =
        Captions.flags(rated.stream().flatMap(step -> step.flags().stream()).distinct().toList());
    Axis millis = SeriesBuilder.axisFor("Median and p99 latency", "ms", latency);
    Axis perSecond = SeriesBuilder.axisFor("Throughput", "req/s", served);
    return List.of(
        new Chart(
            "Latency at each rate",
            "lower is better",
            caption,
            new Plot.Lines(x, millis, latency, List.of())),
        new Chart(
            "Throughput at each rate",
            "",
            caption,
            new Plot.Lines(x, perSecond, served, List.of())));
  }

  private static Plot.Series byRate(
      List<Point> steps, String name, SeriesStyle style, Column column) {
    return new Plot.Series(
        name,
        style,
        SeriesBuilder.dots(steps, step -> SeriesBuilder.dot(step.level().rate(), step, column)));
  }

  private static List<Chart> percentiles(List<Point> steps) {
    Function<Point, String> name =
        step -> steps.size() == 1 ? "all requests" : NumberText.of(step.level().rate()) + " req/s";
    Palette palette = new Palette(steps.stream().map(name).toList());
    List<Plot.Series> series =
        steps.stream()
            .map(
                p ->
                    new Plot.Series(
                        name.apply(p), palette.of(name.apply(p)), PercentileChart.curve(p)))
            .toList();
    return PercentileChart.plot(series).stream()
        .map(plot -> new Chart("Latency by percentile", "lower is better", "", plot))
        .toList();
  }

  private static double number(Row row, Column column) {
    return row.number(column).orElse(Double.NaN);
  }
}
