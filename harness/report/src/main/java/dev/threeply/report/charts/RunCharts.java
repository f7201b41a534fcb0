package dev.threeply.report.charts;

import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Marker;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.charts.drawing.SeriesStyle;
import dev.threeply.report.logs.RunLog;
import dev.threeply.report.logs.RunLog.Interval;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Latency and throughput over time, for one run of a load tool or for several. */
public final class RunCharts {
  static final SeriesStyle MEDIAN =
      new SeriesStyle("#0072b2", Marker.CIRCLE, SeriesStyle.Dash.SOLID);
  static final SeriesStyle P99 = new SeriesStyle("#d55e00", Marker.SQUARE, SeriesStyle.Dash.SOLID);
  private static final SeriesStyle WORST =
      new SeriesStyle("#8a9099", Marker.TRIANGLE, SeriesStyle.Dash.SOLID);

  private final List<RunLog> runs;
  private final Axis x;
  private final List<Plot.Event> events;
  private final Palette palette;

  private RunCharts(List<RunLog> runs, Axis x, List<Plot.Event> events) {
    this.runs = runs;
    this.x = x;
    this.events = events;
    this.palette = new Palette(runs.stream().map(RunLog::name).toList());
  }

  /** One log is drawn by the clock. Several are drawn from their starts, so that they line up. */
  public static List<Chart> of(List<RunLog> logs) {
    Axis x = logs.size() == 1 ? new Axis("Time", "UTC", Axis.Spacing.TIME) : TimeCharts.ELAPSED;
    return new RunCharts(logs, x, List.of()).both();
  }

  /** One run from its start, with what happened in it. */
  static List<Chart> of(RunLog run, List<Plot.Event> events) {
    return new RunCharts(List.of(run), TimeCharts.ELAPSED, events).both();
  }

  private List<Chart> both() {
    return Stream.of(latency(), throughput()).flatMap(Optional::stream).toList();
  }

  private Optional<Chart> latency() {
    List<Plot.Series> series = new ArrayList<>();
    for (RunLog run : runs) {
      if (runs.size() == 1) {
        series.add(series(run, "worst", WORST, Interval::maxMs));
      }
      series.add(series(run, "p99", style(run, P99, SeriesStyle.Dash.SOLID), Interval::p99Ms));
      series.add(
          series(run, "median", style(run, MEDIAN, SeriesStyle.Dash.DASHED), Interval::p50Ms));
    }
    String label = runs.size() == 1 ? "Median, p99 and worst latency" : "Median and p99 latency";
    Axis y = SeriesBuilder.axisFor(label, "ms", series);
    return chart("Latency over time", "lower is better", y, series, RunLog::latencyNote);
  }

  private Optional<Chart> throughput() {
    List<Plot.Series> series = new ArrayList<>();
    for (RunLog run : runs) {
      boolean tellsFailures = run.intervals().stream().anyMatch(i -> i.failedPerSecond() >= 0);
      String good = tellsFailures ? "good responses" : "requests";
      series.add(
          series(run, good, style(run, MEDIAN, SeriesStyle.Dash.SOLID), Interval::goodPerSecond));
      if (run.intervals().stream().anyMatch(interval -> interval.failedPerSecond() > 0)) {
        series.add(
            series(
                run,
                "failed",
                style(run, P99, SeriesStyle.Dash.DASHED),
                Interval::failedPerSecond));
      }
    }
    Axis y = new Axis("Throughput", "req/s", Axis.Spacing.LINEAR);
    return chart("Throughput over time", "requests each second", y, series, RunLog::throughputNote);
  }

  private Optional<Chart> chart(
      String title, String hint, Axis y, List<Plot.Series> series, Function<RunLog, String> note) {
    if (series.stream().flatMap(one -> one.dots().stream()).noneMatch(dot -> dot.y().exists())) {
      return Optional.empty();
    }
    List<String> notes =
        runs.stream()
            .map(run -> (runs.size() == 1 ? "" : run.name() + ": ") + note.apply(run))
            .toList();
    return Optional.of(
        new Chart(
            title,
            Words.join(" · ", Words.list(Groups.values(runs, RunLog::name)), hint),
            String.join(" ", notes),
            SeriesBuilder.linesOrBars(new Plot.Lines(x, y, series, events))));
  }

  /** With one run, colour tells its lines apart. With several, colour is the run's. */
  private SeriesStyle style(RunLog run, SeriesStyle whenAlone, SeriesStyle.Dash dash) {
    return runs.size() == 1 ? whenAlone : palette.of(run.name()).with(dash);
  }

  private Plot.Series series(
      RunLog run, String name, SeriesStyle style, ToDoubleFunction<Interval> value) {
    double origin = runs.size() == 1 ? 0 : run.intervals().getFirst().start();
    return new Plot.Series(
        runs.size() == 1 ? name : run.name() + ", " + name,
        style,
        run.intervals().stream()
            .map(interval -> new Plot.Dot(interval.start() - origin, value.applyAsDouble(interval)))
            .toList());
  }
}
