package dev.threeply.report.charts;

import dev.threeply.formats.results.Column;
import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.charts.drawing.SeriesStyle;
import dev.threeply.report.model.EngineSetup;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.Spread;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Turns points into the series, bars and axes of a chart. */
record SeriesBuilder(Palette palette, Function<EngineSetup, String> names) {
  /** A bound this many times above all that was measured would flatten the chart. */
  private static final int FARTHEST_BOUND = 5;

  /** An axis for all that these points show of a measure, so that several charts can share it. */
  static Axis axis(Measure measure, List<Point> points) {
    ToDoubleFunction<Point> bound = bounds(measure, points);
    Stream<Spread> values =
        points.stream()
            .flatMap(p -> Stream.of(p.spread(measure.column()), Spread.of(bound.applyAsDouble(p))));
    return axisOver(measure.title(), measure.unit(), values);
  }

  static Axis axisFor(String label, String unit, List<Plot.Series> series) {
    return axisOver(label, unit, series.stream().flatMap(s -> s.dots().stream()).map(Plot.Dot::y));
  }

  private static Axis axisOver(String label, String unit, Stream<Spread> values) {
    return Axis.forValues(label, unit, values.flatMap(v -> Stream.of(v.low(), v.high())).toList());
  }

  /** A line for each engine set-up, and for each different bound in theory. */
  List<Plot.Series> lines(Measure measure, List<Point> points, ToDoubleFunction<Point> x) {
    Function<String, SeriesStyle> styles = palette.forLines();
    ToDoubleFunction<Point> bound = bounds(measure, points);
    Set<Plot.Series> theory = new LinkedHashSet<>();
    List<Plot.Series> measured = new ArrayList<>();
    Groups.by(points, Point::engineSetup)
        .forEach(
            (engineSetup, own) -> {
              List<Plot.Dot> dots = dots(own, p -> dot(x.applyAsDouble(p), p, measure.column()));
              measured.add(
                  new Plot.Series(
                      names.apply(engineSetup), styles.apply(engineSetup.engine()), dots));
              List<Plot.Dot> bounds =
                  dots(own, p -> new Plot.Dot(x.applyAsDouble(p), bound.applyAsDouble(p)));
              theory.add(new Plot.Series("bound in theory", SeriesStyle.THEORY, bounds));
            });
    return Stream.concat(measured.stream(), theory.stream()).toList();
  }

  /** A point without a figure gets no bar: the caption says which failed or were skipped. */
  Plot.Bars bars(Measure measure, List<Point> points, Function<Point, String> group) {
    ToDoubleFunction<Point> bound = bounds(measure, points);
    List<Point> measured = points.stream().filter(point -> point.has(measure.column())).toList();
    List<Plot.Group> groups = new ArrayList<>();
    Groups.by(measured, group)
        .forEach(
            (name, own) ->
                groups.add(
                    new Plot.Group(
                        name,
                        own.stream().map(p -> bar(measure, p, bound.applyAsDouble(p))).toList())));
    return new Plot.Bars(measure.title(), measure.unit(), groups);
  }

  /** Lines that would each be a single dot are drawn as bars. */
  static Plot linesOrBars(Plot.Lines lines) {
    List<Plot.Series> measured =
        lines.series().stream().filter(one -> !one.style().equals(SeriesStyle.THEORY)).toList();
    if (measured.stream().anyMatch(one -> valued(one).count() > 1)) {
      return lines;
    }
    Map<String, List<Plot.Bar>> groups = new LinkedHashMap<>();
    for (Plot.Series one : measured) {
      valued(one)
          .forEach(
              dot ->
                  groups
                      .computeIfAbsent(lines.x().describe(dot.x()), _ -> new ArrayList<>())
                      .add(
                          new Plot.Bar(one.name(), one.style(), dot.y(), Double.NaN, dot.flags())));
    }
    return new Plot.Bars(
        lines.y().label(),
        lines.y().unit(),
        groups.entrySet().stream().map(g -> new Plot.Group(g.getKey(), g.getValue())).toList());
  }

  /** Each point's bound in theory, or NaN where there is none to draw. */
  static ToDoubleFunction<Point> bounds(Measure measure, List<Point> points) {
    if (measure.column() != Column.REQUESTS_PER_SECOND) {
      return _ -> Double.NaN;
    }
    double most =
        points.stream()
            .mapToDouble(point -> point.value(measure.column()))
            .filter(Double::isFinite)
            .max()
            .orElse(0);
    return point -> {
      double bound = point.value(Column.BOUND_PER_SECOND);
      return bound <= FARTHEST_BOUND * most ? bound : Double.NaN;
    };
  }

  static Plot.Dot dot(double x, Point point, Column column) {
    return new Plot.Dot(x, point.spread(column), String.join(", ", point.flags()));
  }

  static List<Plot.Dot> dots(List<Point> points, Function<Point, Plot.Dot> dot) {
    return points.stream()
        .map(dot)
        .filter(one -> !Double.isNaN(one.x()))
        .sorted(Comparator.comparingDouble(Plot.Dot::x))
        .toList();
  }

  private static Stream<Plot.Dot> valued(Plot.Series series) {
    return series.dots().stream().filter(dot -> dot.y().exists());
  }

  private Plot.Bar bar(Measure measure, Point point, double bound) {
    return new Plot.Bar(
        names.apply(point.engineSetup()),
        palette.of(point.engineSetup().engine()),
        point.spread(measure.column()),
        bound,
        String.join(", ", point.flags()));
  }
}
