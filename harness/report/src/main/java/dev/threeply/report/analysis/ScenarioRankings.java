package dev.threeply.report.analysis;

import dev.threeply.formats.results.Flag;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Level;
import dev.threeply.report.model.Level.Dimension;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Every ranking that the report makes of one scenario. Which groups are ranked follows from the
 * scenario's shape, and all their pairs share a 5% risk of naming a winner among equals.
 *
 * @param engines the engines on the headline measure, for each variant at its highest level, or at
 *     every level of a {@link Crossover}
 * @param variants each engine's variants on the headline measure
 * @param further rankings on other measures and levels, which the headline does not depend on
 */
record ScenarioRankings(
    ScenarioRows section, List<Ranking> engines, List<Ranking> variants, List<Ranking> further) {
  private static final double HEADLINE_RISK = 0.04;
  private static final double FURTHER_RISK = 0.01;
  private static final int MOST_GROUPS = 12;

  private static final double NEGLIGIBLE_MILLIS = 10;
  private static final double NEGLIGIBLE_SHARE = 0.1;

  static ScenarioRankings of(ScenarioRows section) {
    Measure measure = section.headline();
    List<ComparisonGroup> top = atTop(section, measure);
    List<ComparisonGroup> growth = growth(section);
    boolean asksForGrowth = section.isAboutMemory() && !growth.isEmpty();
    List<ComparisonGroup> engines = asksForGrowth ? growth : withCrossovers(section, top);
    List<ComparisonGroup> variants = variants(section, measure);

    List<ComparisonGroup> further = new ArrayList<>(asksForGrowth ? List.of() : growth);
    further.addAll(byCpu(section, top));
    further.addAll(atLowest(section));
    if (section.streams() && !measure.equals(Measure.FIRST_BYTE)) {
      further.addAll(
          variants.isEmpty()
              ? atTop(section, Measure.FIRST_BYTE)
              : variants(section, Measure.FIRST_BYTE));
    }
    List<Ranking> headline =
        rank(Stream.concat(engines.stream(), variants.stream()).toList(), HEADLINE_RISK, section);
    return new ScenarioRankings(
        section,
        headline.subList(0, engines.size()),
        headline.subList(engines.size(), headline.size()),
        rank(further, FURTHER_RISK, section));
  }

  List<Ranking> all() {
    return Stream.of(engines, variants, further).flatMap(List::stream).toList();
  }

  private static List<Ranking> rank(
      List<ComparisonGroup> groups, double risk, ScenarioRows section) {
    long pairs = groups.stream().mapToLong(ComparisonGroup::pairs).sum();
    VerdictRule rule = new VerdictRule(risk / Math.max(1, pairs));
    return groups.stream()
        .map(ComparisonGroup::byServedIfOverloaded)
        .map(group -> new Ranking(group, rule, negligibleBelow(section, group)))
        .toList();
  }

  /**
   * Short times, and small slopes of memory, are mostly noise. Beside a figure ten times as large,
   * their order makes no difference to a choice.
   */
  private static double negligibleBelow(ScenarioRows section, ComparisonGroup group) {
    Measure measure = group.measure();
    if (measure.equals(MemoryGrowth.MEASURE)) {
      return NEGLIGIBLE_SHARE * largest(measure, group.points());
    }
    return measure.equals(section.headline()) && measure.sense() == Measure.Sense.TIME
        ? Math.min(NEGLIGIBLE_MILLIS, NEGLIGIBLE_SHARE * largest(measure, section.points(measure)))
        : Double.NEGATIVE_INFINITY;
  }

  private static double largest(Measure measure, List<Point> points) {
    return points.stream()
        .mapToDouble(point -> point.value(measure.column()))
        .filter(Double::isFinite)
        .max()
        .orElse(0);
  }

  /** A variant that ran only at other levels than its group's highest gets a group of its own. */
  private static List<ComparisonGroup> atTop(ScenarioRows section, Measure measure) {
    List<List<Point>> groups = new ArrayList<>();
    for (List<Point> group : Groups.by(section.points(measure), section::groupOf).values()) {
      List<Point> top = ScenarioRows.atTop(group);
      groups.add(top);
      Set<String> covered = Groups.by(top, ScenarioRankings::variant).keySet();
      Groups.by(group, ScenarioRankings::variant).entrySet().stream()
          .filter(variant -> !covered.contains(variant.getKey()))
          .forEach(variant -> groups.add(ScenarioRows.atTop(variant.getValue())));
    }
    return groups.stream().limit(MOST_GROUPS).map(g -> engines(section, measure, g)).toList();
  }

  private static List<ComparisonGroup> withCrossovers(
      ScenarioRows section, List<ComparisonGroup> top) {
    List<List<Point>> crossed = Crossover.groups(section);
    Set<String> names = Groups.by(crossed, group -> section.groupOf(group.getFirst())).keySet();
    return Stream.concat(
            crossed.stream()
                .flatMap(group -> Groups.by(group, Point::level).values().stream())
                .map(level -> engines(section, section.headline(), level)),
            top.stream().filter(g -> !names.contains(section.groupOf(g.points().getFirst()))))
        .toList();
  }

  private static List<ComparisonGroup> growth(ScenarioRows section) {
    return Groups.by(MemoryGrowth.of(section).points(), section::groupOf).entrySet().stream()
        .limit(MOST_GROUPS)
        .map(
            group ->
                new ComparisonGroup(
                    MemoryGrowth.MEASURE,
                    group.getValue(),
                    section::nameOf,
                    withVariant(group.getKey())))
        .toList();
  }

  private static List<ComparisonGroup> variants(ScenarioRows section, Measure measure) {
    List<Point> points = section.points(measure);
    if (Groups.by(points, section::groupOf).size() < 2) {
      return List.of();
    }
    return Groups.by(points, point -> point.engineSetup().name()).values().stream()
        .map(ScenarioRows::atTop)
        .filter(variants -> variants.size() > 1)
        .limit(MOST_GROUPS)
        .map(
            variants ->
                new ComparisonGroup(
                    measure,
                    variants,
                    engineSetup -> quoted(engineSetup.variant()),
                    Words.join(
                        " ",
                        "on " + variants.getFirst().engineSetup().name(),
                        atLevel(section, variants.getFirst()))))
        .toList();
  }

  /** Where the generator or backend set the pace, the server's CPU time still tells them apart. */
  private static List<ComparisonGroup> byCpu(ScenarioRows section, List<ComparisonGroup> top) {
    return top.stream()
        .filter(group -> !group.measure().equals(Measure.CPU))
        .filter(
            group ->
                group.points().stream()
                    .filter(point -> point.has(Measure.CPU.column()))
                    .anyMatch(p -> p.has(Flag.GENERATOR_BOUND) || p.has(Flag.BACKEND_BOUND)))
        .map(group -> engines(section, Measure.CPU, group.points()))
        .toList();
  }

  private static List<ComparisonGroup> atLowest(ScenarioRows section) {
    List<Point> points = section.points(section.headline());
    if (Groups.by(points, ScenarioRankings::variant).size() != 1
        || !Crossover.groups(section).isEmpty()) {
      return List.of();
    }
    Level lowest = points.getFirst().level();
    List<Point> level = points.stream().filter(point -> point.level().equals(lowest)).toList();
    return lowest.equals(ScenarioRows.atTop(points).getFirst().level())
        ? List.of()
        : List.of(engines(section, section.headline(), level));
  }

  private static ComparisonGroup engines(ScenarioRows section, Measure measure, List<Point> level) {
    Point first = level.getFirst();
    // A variant that is named after its measure would only repeat it.
    String variant = section.groupOf(first).equals(measure.name()) ? "" : section.groupOf(first);
    String where = Words.join(" ", withVariant(variant), atLevel(section, first));
    return new ComparisonGroup(measure, level, section::nameOf, where);
  }

  /** Names only what changes between the levels of the point's group. */
  static String atLevel(ScenarioRows section, Point point) {
    List<Dimension> varying =
        ScenarioRows.varying(
            section.points(section.headline()).stream()
                .filter(other -> section.groupOf(other).equals(section.groupOf(point)))
                .toList());
    Level level = point.level();
    for (Dimension dimension : Dimension.values()) {
      level = varying.contains(dimension) ? level : level.without(dimension);
    }
    return Words.around("at ", level.describe().replace(", ", " and "), "");
  }

  private static String withVariant(String variant) {
    return variant.isEmpty() ? "" : "with " + quoted(variant);
  }

  private static String quoted(String variant) {
    return '"' + variant + '"';
  }

  private static String variant(Point point) {
    return point.engineSetup().variant();
  }
}
