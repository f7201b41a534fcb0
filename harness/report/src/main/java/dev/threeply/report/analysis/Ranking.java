package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A group's points, best first, and the comparisons that say what their order means. */
final class Ranking {
  /** At most this many of a group's points are compared, starting with the best. */
  static final int MOST_COMPARED = 12;

  private final ComparisonGroup group;
  private final VerdictRule rule;
  private final double negligibleBelow;
  private final List<Point> ranked;
  private final Map<List<Integer>, PairComparison> made = new HashMap<>();

  /** Figures below {@code negligibleBelow} are reported, but not compared with each other. */
  Ranking(ComparisonGroup group, VerdictRule rule, double negligibleBelow) {
    this.group = group;
    this.rule = rule;
    this.negligibleBelow = negligibleBelow;
    double sign = measure().higherIsBetter() ? -1 : 1;
    this.ranked =
        group.points().stream()
            .filter(this::isComparable)
            .map(point -> Map.entry(point, sign * value(point)))
            .sorted(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .limit(MOST_COMPARED)
            .toList();
  }

  ComparisonGroup group() {
    return group;
  }

  Measure measure() {
    return group.measure();
  }

  List<Point> ranked() {
    return ranked;
  }

  /** The points that failed, were skipped, or have no figure. */
  List<Point> unranked() {
    return group.points().stream().filter(point -> !isComparable(point)).toList();
  }

  /** How many points have a figure, but no place among the best. */
  int uncompared() {
    return group.points().size() - ranked.size() - unranked().size();
  }

  String name(Point point) {
    return group.names().apply(point.engineSetup());
  }

  double value(Point point) {
    return point.value(measure().column());
  }

  boolean isNegligible(Point point) {
    return value(point) < negligibleBelow;
  }

  /** The comparison of two ranked points, given in either order. */
  PairComparison compare(Point one, Point other) {
    List<Integer> places = Stream.of(one, other).map(ranked::indexOf).sorted().toList();
    return made.computeIfAbsent(
        places,
        _ ->
            new PairComparison(
                measure(), ranked.get(places.getFirst()), ranked.get(places.getLast()), rule));
  }

  /** Every pair of the given points, but for pairs of negligible figures. */
  List<PairComparison> allPairs(List<Point> points) {
    return points.stream()
        .flatMap(
            point ->
                points.stream()
                    .skip(points.indexOf(point) + 1L)
                    .filter(other -> !(isNegligible(point) && isNegligible(other)))
                    .map(other -> compare(point, other)))
        .toList();
  }

  /** The few comparisons that answer who wins here, the largest effect first. */
  List<PairComparison> comparisons() {
    List<PairComparison> named = namedPairs();
    return (named.isEmpty() ? againstTheBest() : named)
        .stream().sorted(Comparator.comparingDouble(PairComparison::effect).reversed()).toList();
  }

  /** The pairs that the scenario itself asks about. */
  List<PairComparison> namedPairs() {
    List<PairComparison> pairs = new ArrayList<>();
    for (Point point : ranked) {
      List<String> wanted = List.of(point.mostCommon(Column.COMPARED_WITH).split(" *, *"));
      ranked.stream()
          .filter(other -> !other.engineSetup().engine().equals(point.engineSetup().engine()))
          .filter(other -> wanted.contains(other.engineSetup().engine()))
          .forEach(other -> pairs.add(compare(point, other)));
    }
    return pairs.stream().distinct().toList();
  }

  /** The largest ratio among the comparisons, whatever its verdict. */
  double effect() {
    return comparisons().stream().mapToDouble(PairComparison::effect).max().orElse(1);
  }

  boolean areAllTheSame() {
    return !comparisons().isEmpty()
        && namedPairs().isEmpty()
        && ranked.stream().filter(this::isNegligible).count() < 2
        && comparisons().stream().allMatch(c -> c.verdict() == Verdict.SAME);
  }

  /**
   * Compares the best point with the rest. If several figures are negligible, the largest of them
   * counts as the best.
   */
  private List<PairComparison> againstTheBest() {
    int best = (int) Math.max(0, ranked.stream().filter(this::isNegligible).count() - 1);
    List<PairComparison> all = new ArrayList<>(withThoseBehind(best));
    if (all.stream().allMatch(comparison -> comparison.verdict() == Verdict.SAME)) {
      // To call them all the same, the others must be compared with each other too.
      for (int place = best + 1; place < ranked.size(); place++) {
        all.addAll(withThoseBehind(place));
      }
    }
    return all;
  }

  private List<PairComparison> withThoseBehind(int place) {
    return ranked.stream().skip(place + 1L).map(p -> compare(ranked.get(place), p)).toList();
  }

  /**
   * Returns whether the point can be ranked. Refusing requests is quick and cheap, so a failing
   * server is never ranked on a measure where lower is better.
   */
  private boolean isComparable(Point point) {
    return point.has(measure().column())
        && point.failedShare() != 1
        && !(measure().higherIsBetter() ? point.has(Flag.SERVER_FAILED) : point.isFailing());
  }
}
