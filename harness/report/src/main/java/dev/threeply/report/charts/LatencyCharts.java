package dev.threeply.report.charts;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.charts.drawing.SeriesStyle;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Level.Dimension;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Spread;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The charts that break a scenario's figures down: by probe, by route and by percentile. */
record LatencyCharts(ChartBuilder builder, ScenarioRows section) {
  /** Each search for capacity probes its own rates, so each trial has a line of its own. */
  Stream<Chart> probes() {
    List<Point> probes =
        section.probes().stream()
            .filter(p -> p.has(Column.P99_MS) && p.level().rate() > 0)
            .toList();
    return Groups.by(probes, section::groupOf).values().stream()
        .limit(ChartBuilder.MOST_PANELS)
        .map(group -> probes(group, SeriesBuilder.axis(Measure.P99, probes)));
  }

  private Chart probes(List<Point> probes, Axis y) {
    Function<String, SeriesStyle> styles = builder.palette().forLines();
    List<Plot.Series> series = new ArrayList<>();
    Groups.by(probes, Point::engineSetup)
        .forEach(
            (engineSetup, own) -> {
              SeriesStyle style = styles.apply(engineSetup.engine());
              List<Point> single = own.stream().flatMap(LatencyCharts::byTrial).toList();
              for (List<Point> trial :
                  Groups.by(single, p -> Point.trialOf(p.rows().getFirst())).values()) {
                List<Plot.Dot> dots = SeriesBuilder.dots(trial, LatencyCharts::probeDot);
                series.add(new Plot.Series(section.nameOf(engineSetup), style, dots));
              }
            });
    Point first = probes.getFirst();
    Axis x = new Axis(Dimension.RATE.title, "", Axis.Spacing.LOG);
    String where =
        Words.join(", ", section.groupOf(first), first.level().without(Dimension.RATE).describe());
    return new Chart(
        Measure.P99.title(),
        builder.subtitle(Measure.P99, where),
        "A line for each trial's search, and a marker for each rate that it tried. "
            + Captions.flagsAndMachine(probes),
        SeriesBuilder.linesOrBars(new Plot.Lines(x, y, series, List.of())));
  }

  private static Stream<Point> byTrial(Point point) {
    return Groups.by(point.rows(), Point::trialOf).values().stream()
        .map(rows -> new Point(point.engineSetup(), point.level(), point.route(), rows));
  }

  /** A rate that was missed is tried again, and the dot shows the range of those tries. */
  private static Plot.Dot probeDot(Point probe) {
    List<Double> tries =
        probe.rows().stream().flatMap(row -> row.number(Column.P99_MS).stream().boxed()).toList();
    return new Plot.Dot(
        probe.level().rate(),
        Spread.of(tries),
        String.join(", ", probe.flags()),
        Words.around("trial ", probe.text(Column.TRIAL), ""));
  }

  Stream<Chart> routes() {
    List<Point> routes =
        section.points().stream().filter(point -> !point.route().isEmpty()).toList();
    List<Point> top =
        Groups.by(routes, section::groupOf).values().stream()
            .flatMap(group -> ScenarioRows.atTop(group).stream())
            .toList();
    String where = Words.list(Groups.values(top, point -> point.level().describe()));
    Function<Point, String> group = p -> Words.join(", ", section.groupOf(p), "route " + p.route());
    Stream<Point> failed =
        section.points().stream().filter(p -> p.route().isEmpty() && p.has(Flag.SERVER_FAILED));
    List<Point> captioned = Stream.concat(top.stream(), failed).toList();
    return Stream.of(Measure.P99, Measure.THROUGHPUT)
        .filter(measure -> ChartBuilder.hasFigures(top, measure))
        .map(
            m ->
                builder.chart(
                    m, " by route", where, captioned, builder.series().bars(m, top, group)));
  }

  Stream<Chart> percentiles() {
    return builder
        .byVariant(section.points(Measure.P99))
        .limit(ChartBuilder.MOST_PANELS)
        .flatMap(group -> percentiles(ScenarioRows.atTop(group)).stream());
  }

  private Optional<Chart> percentiles(List<Point> points) {
    Function<String, SeriesStyle> styles = builder.palette().forLines();
    List<Plot.Series> series =
        points.stream()
            .map(
                p ->
                    new Plot.Series(
                        section.nameOf(p.engineSetup()),
                        styles.apply(p.engineSetup().engine()),
                        PercentileChart.curve(p)))
            .toList();
    Point first = points.getFirst();
    String title =
        section.onRoute(Measure.P99).name().replace(Measure.P99.name(), "Latency")
            + " by percentile";
    String subtitle =
        builder.subtitle(
            Measure.P99,
            Words.join(
                ", ", section.groupOf(first), first.level().describe(), builder.capacityRemark()));
    return PercentileChart.plot(series)
        .map(plot -> new Chart(title, subtitle, Captions.brief(points, Measure.P99), plot));
  }
}
