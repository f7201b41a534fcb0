package dev.threeply.report.charts;

import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.TimeSeries;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A scenario's measures second by second, with its events marked. */
record TimeCharts(ChartBuilder builder) {
  static final Axis ELAPSED = new Axis("Time since the start", "s", Axis.Spacing.LINEAR);

  Stream<Chart> withEvents() {
    return charts(series -> !series.notes().isEmpty());
  }

  Stream<Chart> withoutEvents() {
    return charts(series -> series.notes().isEmpty());
  }

  private Stream<Chart> charts(Predicate<TimeSeries> wanted) {
    return TimeSeries.of(builder.section()).stream()
        .filter(wanted)
        .flatMap(
            series ->
                Stream.of(
                        builder.section().headline(),
                        Measure.P99,
                        Measure.THROUGHPUT,
                        Measure.MEMORY,
                        Measure.HEAP,
                        Measure.RSS,
                        Measure.THREADS)
                    .distinct()
                    .filter(measure -> ChartBuilder.hasFigures(series.seconds(), measure))
                    .map(measure -> chart(series, measure)));
  }

  private Chart chart(TimeSeries series, Measure measure) {
    List<Point> points = series.seconds();
    Plot.Lines lines =
        new Plot.Lines(
            ELAPSED,
            SeriesBuilder.axis(measure, points),
            builder.series().lines(measure, points, TimeSeries::second),
            series.notes().stream()
                .map(note -> new Plot.Event(note.second(), note.text()))
                .toList());
    return builder.chart(
        measure, " over time", series.where(), points, SeriesBuilder.linesOrBars(lines));
  }
}
