package dev.threeply.report.charts;

import dev.threeply.formats.results.Column;
import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Level.Dimension;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One measure of a scenario: lines over the level of load, or bars where there is one level. */
record LevelCharts(ChartBuilder builder, ScenarioRows section) {
  /**
   * Lines get a chart for each variant. Where those would be many, bars at the top level replace
   * them. The headline of several variants gets those bars first, to show all in one chart.
   */
  Stream<Chart> of(Measure plain) {
    Measure measure = section.onRoute(plain);
    List<Point> points = section.points(plain);
    boolean isHeadline = plain.equals(section.headline());
    boolean isLoneFigure =
        points.size() > 1 && points.stream().filter(p -> p.has(measure.column())).count() == 1;
    if (!ChartBuilder.hasFigures(points, measure) || (isLoneFigure && !isHeadline)) {
      return Stream.empty();
    }
    Optional<Dimension> along = ScenarioRows.varying(points).stream().findFirst();
    List<List<Point>> panels = along.map(dimension -> panels(points, dimension)).orElse(List.of());
    if (panels.stream().allMatch(panel -> ScenarioRows.varying(panel).isEmpty())) {
      return Stream.of(bars(measure, points));
    }
    List<Point> top = panels.stream().flatMap(panel -> ScenarioRows.atTop(panel).stream()).toList();
    boolean isTooMany = panels.size() > (isHeadline ? ChartBuilder.MOST_PANELS : 2);
    boolean hasBars = isTooMany || (isHeadline && Groups.by(points, section::groupOf).size() > 1);
    Axis shared = SeriesBuilder.axis(measure, points);
    return Stream.concat(
        hasBars && ChartBuilder.hasFigures(top, measure)
            ? Stream.of(bars(measure, top))
            : Stream.empty(),
        panels.stream()
            .filter(panel -> !isTooMany && ChartBuilder.hasFigures(panel, measure))
            .map(panel -> lines(measure, panel, along.orElseThrow(), shared)));
  }

  private List<List<Point>> panels(List<Point> points, Dimension along) {
    return List.copyOf(
        Groups.by(points, p -> List.of(section.groupOf(p), p.level().without(along))).values());
  }

  private Chart lines(Measure measure, List<Point> points, Dimension along, Axis y) {
    ToDoubleFunction<Point> level = point -> point.level().along(along);
    Axis x = Axis.forLevels(along.title, points.stream().mapToDouble(level).boxed().toList());
    Plot.Lines lines =
        new Plot.Lines(x, y, builder.series().lines(measure, points, level), List.of());
    Point first = points.getFirst();
    String where =
        Words.join(", ", section.groupOf(first), first.level().without(along).describe());
    return ScenarioRows.varying(points).isEmpty()
        ? bars(measure, points)
        : builder.chart(measure, "", where, points, SeriesBuilder.linesOrBars(lines));
  }

  /** A group of bars for each variant, in the order of the file. */
  private Chart bars(Measure measure, List<Point> points) {
    List<Point> shown =
        builder
            .byVariant(points)
            .flatMap(List::stream)
            .filter(p -> p.has(measure.column()))
            .toList();
    boolean isOneLevel = shown.stream().map(Point::level).distinct().count() == 1;
    Plot plot =
        builder
            .series()
            .bars(
                measure,
                shown,
                p -> Words.join(", ", section.groupOf(p), isOneLevel ? "" : p.level().describe()));
    String goal =
        measure.column() == Column.CAPACITY_PER_SECOND
            ? section.text(Column.GOAL)
            : builder.capacityRemark();
    String level = isOneLevel ? shown.getFirst().level().describe() : "";
    return builder.chart(measure, "", Words.join(", ", level, goal), points, plot);
  }
}
