package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.report.model.EngineSetup;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import java.util.List;
import java.util.function.Function;

/**
 * Points that may be compared with each other on one measure: the engines at one level, or one
 * engine's variants.
 *
 * @param where the words that place the group, such as "at 400 connections"
 */
record ComparisonGroup(
    Measure measure, List<Point> points, Function<EngineSetup, String> names, String where) {
  /**
   * An overloaded server's latency grows for as long as the window lasts, so it measures the
   * window. A group with such a server is compared by what each served.
   */
  ComparisonGroup byServedIfOverloaded() {
    return measure.sense() == Measure.Sense.TIME && !overloaded().isEmpty()
        ? new ComparisonGroup(Measure.THROUGHPUT, points, names, where)
        : this;
  }

  /**
   * The points that did not keep up with the rate that was offered. The rows do not say what one
   * route was offered, so a route is held against the most that it served on any server.
   */
  List<Point> overloaded() {
    List<Point> served = points.stream().filter(p -> p.has(Column.REQUESTS_PER_SECOND)).toList();
    double most = served.stream().mapToDouble(ComparisonGroup::served).max().orElse(0);
    boolean allMissed = served.stream().allMatch(point -> point.hasInMostTrials(Flag.RATE_MISSED));
    return served.stream()
        .filter(
            point ->
                point.route().isEmpty()
                    ? point.isOverloaded()
                    : point.hasInMostTrials(Flag.RATE_MISSED)
                        && (allMissed || served(point) < Point.KEPT_UP * most))
        .toList();
  }

  long pairs() {
    return points.size() * (points.size() - 1L) / 2;
  }

  private static double served(Point point) {
    return point.value(Column.REQUESTS_PER_SECOND);
  }
}
