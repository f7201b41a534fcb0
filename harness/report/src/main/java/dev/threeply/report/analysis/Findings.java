package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.report.charts.TalkFigures;
import dev.threeply.report.model.Contender;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Level;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.TimeSeries;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A scenario's findings: the answer to its question, and what else its rows show. */
public record Findings(List<Finding> answer, List<Finding> more) {
  private static final int MOST_FINDINGS = 12;

  public static Findings of(ScenarioRows section) {
    List<Point> points = section.points(section.headline());
    Map<String, List<Point>> heats = Groups.by(points, section::groupOf);
    List<Finding> answer =
        new ArrayList<>(Crossover.of(section).stream().map(Crossover::finding).toList());
    List<Finding> more = new ArrayList<>();
    for (List<Point> heat : heats.values().stream().limit(MOST_FINDINGS).toList()) {
      List<Point> top = ScenarioRows.atTop(heat);
      answer.add(atLevel(section, top));
      answer.addAll(elsewhere(section, heat, top));
      more.addAll(byCpu(section, top));
      Level lowest = heat.getFirst().level();
      if (Groups.by(heat, Point::contender).size() < heat.size()
          && heats.size() == 1
          && !lowest.equals(top.getFirst().level())) {
        more.add(atLevel(section, heat.stream().filter(p -> p.level().equals(lowest)).toList()));
      }
    }
    if (heats.size() > 1) {
      more.addAll(acrossVariants(section, points));
    }
    more.addAll(firstBytes(section));
    List<Finding> growth = MemoryGrowth.of(section).findings();
    if (section.isAboutMemory() && !growth.isEmpty()) {
      more.addAll(0, answer);
      answer.clear();
      answer.addAll(growth);
    } else {
      more.addAll(growth);
    }
    answer.addAll(
        TimeSeries.of(section).stream().flatMap(line -> line.finding().stream()).toList());
    more.addAll(TalkFigures.findings(section));
    return new Findings(answer, more);
  }

  /** The answer to the scenario's question. */
  public Finding headline() {
    return answer.isEmpty() ? new Finding("Nothing was measured.", List.of()) : answer.getFirst();
  }

  public List<Finding> all() {
    return Stream.concat(answer.stream(), more.stream()).toList();
  }

  private static Finding atLevel(ScenarioRows section, List<Point> points) {
    return new Ranking(section.onRoute(section.headline()), points, section::nameOf)
        .finding(where(section, points.getFirst()))
        .with(bounds(section, points))
        .with(limits(section, points));
  }

  /** Variants that were run at other levels than the top one still get their say. */
  private static List<Finding> elsewhere(ScenarioRows section, List<Point> heat, List<Point> top) {
    Set<String> covered =
        top.stream().map(p -> p.contender().variant()).collect(Collectors.toSet());
    List<Point> rest =
        heat.stream().filter(p -> !covered.contains(p.contender().variant())).toList();
    return Groups.by(rest, point -> point.contender().variant()).values().stream()
        .limit(MOST_FINDINGS)
        .map(variant -> atLevel(section, ScenarioRows.atTop(variant)))
        .toList();
  }

  private static String where(ScenarioRows section, Point point) {
    String where =
        Words.join(
            ", ",
            section.groupOf(point),
            Words.around("at ", point.level().describe(), ""),
            Words.around("keeping ", section.text(Column.GOAL), ""));
    return section.groupOf(point).isEmpty() ? Words.capitalized(where) : where;
  }

  /** Where the generator set the pace, what a request cost the server still tells them apart. */
  private static List<Finding> byCpu(ScenarioRows section, List<Point> points) {
    if (points.stream()
        .noneMatch(p -> p.has(Flag.GENERATOR_BOUND) && p.has(Measure.CPU.column()))) {
      return List.of();
    }
    String where =
        Words.join(
            ", ",
            section.groupOf(points.getFirst()),
            "the generator was at its limit, so CPU time says more");
    return List.of(
        new Ranking(Measure.CPU, points, section::nameOf).finding(Words.capitalized(where)));
  }

  private static List<Finding> firstBytes(ScenarioRows section) {
    if (!section.streams() || section.headline().equals(Measure.FIRST_BYTE)) {
      return List.of();
    }
    return Groups.by(section.points(Measure.FIRST_BYTE), section::groupOf).values().stream()
        .limit(MOST_FINDINGS)
        .map(ScenarioRows::atTop)
        .map(
            top ->
                new Ranking(section.onRoute(Measure.FIRST_BYTE), top, section::nameOf)
                    .finding(where(section, top.getFirst())))
        .toList();
  }

  private static List<Finding> acrossVariants(ScenarioRows section, List<Point> points) {
    Measure measure = section.onRoute(section.headline());
    return Groups.by(points, point -> point.contender().name()).values().stream()
        .map(ScenarioRows::atTop)
        .filter(variants -> variants.size() > 1)
        .limit(MOST_FINDINGS)
        .map(
            variants -> {
              Point first = variants.getFirst();
              String level = Words.around(" at ", first.level().describe(), "");
              return new Ranking(measure, variants, Contender::variant)
                  .finding("On " + first.contender().name() + level);
            })
        .toList();
  }

  private static List<String> bounds(ScenarioRows section, List<Point> points) {
    List<Point> bounded =
        points.stream()
            .filter(p -> p.has(Column.REQUESTS_PER_SECOND) && p.value(Column.BOUND_PER_SECOND) > 0)
            .limit(MOST_FINDINGS)
            .toList();
    return Groups.by(bounded, Findings::theory).entrySet().stream()
        .map(
            same -> {
              List<String> shares = same.getValue().stream().map(p -> reached(section, p)).toList();
              return "Theory allows " + same.getKey() + ": " + Words.list(shares) + ".";
            })
        .toList();
  }

  private static String theory(Point point) {
    return Measure.THROUGHPUT.show(point.value(Column.BOUND_PER_SECOND))
        + Words.around(" (", point.text(Column.BOUND_REASON), ")");
  }

  private static String reached(ScenarioRows section, Point point) {
    double share = point.value(Column.REQUESTS_PER_SECOND) / point.value(Column.BOUND_PER_SECOND);
    return section.nameOf(point.contender()) + " reached " + NumberText.percent(share);
  }

  private static List<String> limits(ScenarioRows section, List<Point> points) {
    return points.stream()
        .filter(point -> point.has(Column.LIMITED_BY))
        .limit(MOST_FINDINGS)
        .map(
            p ->
                "What limited %s: %s."
                    .formatted(section.nameOf(p.contender()), p.text(Column.LIMITED_BY)))
        .toList();
  }
}
