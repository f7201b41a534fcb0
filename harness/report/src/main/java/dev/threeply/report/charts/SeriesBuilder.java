package dev.threeply.report.charts;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.charts.drawing.SeriesStyle;
import dev.threeply.report.model.Contender;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.Spread;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Turns points into the series and bars of a chart. */
record SeriesBuilder(Palette palette, Function<Contender, String> names) {
  private static final int STEPS_TO_A_NINE = 16;
  private static final int MOST_NINES = 4;
  private static final int FARTHEST_BOUND = 5;
  private static final List<Map.Entry<Double, Column>> PERCENTILES =
      List.of(
          Map.entry(50.0, Column.P50_MS),
          Map.entry(90.0, Column.P90_MS),
          Map.entry(99.0, Column.P99_MS),
          Map.entry(99.9, Column.P999_MS));

  /** An axis for all that these points show of a measure, so that several charts can share it. */
  static Axis axis(Measure measure, List<Point> points) {
    ToDoubleFunction<Point> bound = bounds(measure, points);
    List<Double> values =
        points.stream()
            .flatMap(
                point ->
                    Stream.of(
                        point.spread(measure.column()), Spread.of(bound.applyAsDouble(point))))
            .filter(Spread::exists)
            .flatMap(spread -> Stream.of(spread.low(), spread.high()))
            .toList();
    return Axis.fitting(measure.unit(), values);
  }

  /** A line for each contender, over the lines of theory. */
  List<Plot.Series> lines(Measure measure, List<Point> points, ToDoubleFunction<Point> x) {
    Function<String, SeriesStyle> styles = palette.forLines();
    ToDoubleFunction<Point> bound = bounds(measure, points);
    Set<Plot.Series> theory = new LinkedHashSet<>();
    List<Plot.Series> measured = new ArrayList<>();
    Groups.by(points, Point::contender)
        .forEach(
            (contender, own) -> {
              List<Plot.Dot> dots =
                  dots(
                      own,
                      p ->
                          new Plot.Dot(
                              x.applyAsDouble(p),
                              p.spread(measure.column()),
                              !p.flags().isEmpty()));
              measured.add(
                  new Plot.Series(names.apply(contender), styles.apply(contender.engine()), dots));
              List<Plot.Dot> bounds =
                  dots(
                      own,
                      p ->
                          new Plot.Dot(
                              x.applyAsDouble(p), Spread.of(bound.applyAsDouble(p)), false));
              theory.add(new Plot.Series("bound in theory", SeriesStyle.THEORY, bounds));
            });
    return Stream.concat(measured.stream(), theory.stream()).toList();
  }

  Plot.Bars bars(Measure measure, List<Point> points, Function<Point, String> group) {
    ToDoubleFunction<Point> bound = bounds(measure, points);
    List<Plot.Group> groups = new ArrayList<>();
    Groups.by(points, group)
        .forEach(
            (name, own) ->
                groups.add(
                    new Plot.Group(
                        name,
                        own.stream().map(p -> bar(measure, p, bound.applyAsDouble(p))).toList())));
    return new Plot.Bars(measure.unit(), groups);
  }

  Optional<Plot> percentiles(List<Point> points) {
    Function<String, SeriesStyle> styles = palette.forLines();
    List<Plot.Series> series =
        points.stream()
            .map(
                p ->
                    new Plot.Series(
                        names.apply(p.contender()), styles.apply(p.contender().engine()), curve(p)))
            .filter(one -> one.dots().size() > 1)
            .toList();
    return series.isEmpty() ? Optional.empty() : Optional.of(byPercentile(series));
  }

  static Plot byPercentile(List<Plot.Series> series) {
    Axis x = new Axis("Share of requests that took no longer", Axis.Kind.PERCENTILE);
    return new Plot.Lines(x, new Axis("ms", Axis.Kind.LOG), series, List.of());
  }

  /** Each point's bound, or NaN. One far above all that was measured would flatten the chart. */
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

  private Plot.Bar bar(Measure measure, Point point, double bound) {
    return new Plot.Bar(
        names.apply(point.contender()),
        palette.of(point.contender().engine()),
        point.spread(measure.column()),
        bound,
        String.join(", ", point.flags()));
  }

  private static List<Plot.Dot> dots(List<Point> points, Function<Point, Plot.Dot> dot) {
    return points.stream()
        .map(dot)
        .filter(one -> one.y().exists() && !Double.isNaN(one.x()))
        .sorted(Comparator.comparingDouble(Plot.Dot::x))
        .toList();
  }

  /** From the trials' histograms added up, as far as there are requests; or from the columns. */
  private static List<Plot.Dot> curve(Point point) {
    boolean flagged = !point.flags().isEmpty();
    Histogram all = new Histogram(2);
    point.rows().stream().map(Row::latency).flatMap(Optional::stream).forEach(all::add);
    if (all.getTotalCount() == 0) {
      return PERCENTILES.stream()
          .map(p -> new Plot.Dot(Axis.nines(p.getKey()), point.spread(p.getValue()), flagged))
          .filter(dot -> dot.y().low() > 0)
          .toList();
    }
    double nines = Math.min(MOST_NINES, Math.log10((double) all.getTotalCount()));
    return IntStream.rangeClosed(0, (int) (nines * STEPS_TO_A_NINE))
        .mapToDouble(step -> (double) step / STEPS_TO_A_NINE)
        .mapToObj(x -> new Plot.Dot(x, Spread.of(millis(all, x)), flagged))
        .toList();
  }

  private static double millis(Histogram micros, double nines) {
    return Math.max(1, micros.getValueAtPercentile(100 * (1 - Math.pow(10, -nines)))) / 1e3;
  }
}
