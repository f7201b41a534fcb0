package dev.threeply.report.analysis;

import dev.threeply.report.charts.Captions;
import dev.threeply.report.charts.Palette;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.model.Contender;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Level;
import dev.threeply.report.model.Level.Dimension;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Who wins at each wait and number of connections, where a scenario varies both. */
public record Crossover(ScenarioRows section, String heat, Map<Level, List<Point>> levels) {
  /** A smaller lead makes no difference to a choice, however clear it is. */
  private static final double MATTERS = 1.05;

  private static final int MOST_SIDE = 8;

  /** With no winners, the summary says why. */
  private record Outcome(List<Point> winners, String summary, String detail) {
    boolean showsDifference() {
      return !detail.isEmpty();
    }
  }

  public static List<Crossover> of(ScenarioRows section) {
    return Groups.by(section.points(section.headline()), section::groupOf).entrySet().stream()
        .filter(
            heat ->
                ScenarioRows.varying(heat.getValue())
                    .equals(List.of(Dimension.CONNECTIONS, Dimension.WAIT)))
        .map(
            heat -> new Crossover(section, heat.getKey(), Groups.by(heat.getValue(), Point::level)))
        .filter(
            map ->
                Math.max(map.steps(Dimension.WAIT).size(), map.steps(Dimension.CONNECTIONS).size())
                    <= MOST_SIDE)
        .filter(map -> Groups.by(map.points(), Point::contender).size() > 1)
        .limit(MOST_SIDE)
        .toList();
  }

  public List<Point> points() {
    return levels.values().stream().flatMap(List::stream).toList();
  }

  Finding finding() {
    Map<String, List<Level>> places =
        Groups.by(levels.keySet(), level -> outcome(at(level)).summary());
    long decided =
        levels.values().stream().filter(points -> outcome(points).showsDifference()).count();
    List<String> details = new ArrayList<>();
    places.forEach(
        (summary, where) ->
            details.add(
                summary + ": " + Words.list(where.stream().map(Crossover::brief).toList()) + "."));
    boolean isIndicative = Captions.trials(points(), section.headline()) < 2;
    return new Finding(
        "%sThe engine made a difference of 5%% or more to %s at %d of %d mixes of connections and wait%s."
            .formatted(
                Words.around("", heat, ": "),
                section.headline().name(),
                decided,
                levels.size(),
                isIndicative ? " (indicative: one trial)" : ""),
        details);
  }

  public Plot plot(Palette palette) {
    Map<List<Double>, List<Point>> places =
        Groups.by(points(), p -> List.of(p.level().waitMs(), p.level().connections()));
    List<List<Plot.Tile>> rows = new ArrayList<>();
    for (double wait : steps(Dimension.WAIT)) {
      rows.add(
          steps(Dimension.CONNECTIONS).stream()
              .map(
                  connections ->
                      tile(places.getOrDefault(List.of(wait, connections), List.of()), palette))
              .toList());
    }
    return new Plot.Tiles(labels(Dimension.CONNECTIONS), labels(Dimension.WAIT), rows);
  }

  private Plot.Tile tile(List<Point> points, Palette palette) {
    Outcome outcome = outcome(points);
    List<Contender> winners = outcome.winners().stream().map(Point::contender).toList();
    boolean isFlagged = points.stream().anyMatch(point -> !point.flags().isEmpty());
    return new Plot.Tile(
        winners.stream().map(winner -> palette.of(winner.engine())).toList(),
        winners.isEmpty()
            ? List.of(outcome.summary())
            : winners.stream().map(section::nameOf).toList(),
        Words.join(" ", outcome.detail(), isFlagged ? "(flagged)" : ""));
  }

  private Outcome outcome(List<Point> points) {
    Ranking ranking = rank(points);
    List<Point> ranked = ranking.ranked();
    long failed = points.stream().filter(Point::isFailing).count();
    if (ranked.isEmpty() || (ranked.size() == 1 && failed == 0)) {
      return new Outcome(List.of(), "Not compared", "");
    }
    List<Point> winners =
        points.stream().filter(p -> ranked.contains(p) && !isBehind(ranking, p)).toList();
    List<Point> losers = ranked.stream().filter(point -> !winners.contains(point)).toList();
    if (!losers.isEmpty()) {
      return against(losers.getFirst(), winners);
    }
    if (failed > 0 && ranked.size() < points.size()) {
      return ahead(winners, "the rest failed");
    }
    boolean isClose =
        ranking.leadOver(ranked.getLast()).filter(lead -> lead.value() < MATTERS).isPresent();
    return new Outcome(List.of(), isClose ? "All within 5%" : "No clear difference", "");
  }

  /** One who isn't clearly behind the best need not be ahead of the loser, so each must show it. */
  private Outcome against(Point loser, List<Point> winners) {
    String name = section.nameOf(loser.contender());
    if (!winners.stream().allMatch(winner -> isBehind(rank(List.of(winner, loser)), loser))) {
      return new Outcome(List.of(), "No clear winner", name + " is behind the best");
    }
    Point least = rank(winners).ranked().getLast();
    return ahead(
        winners,
        rank(List.of(least, loser))
            .leadOver(loser)
            .map(lead -> lead.times() + "× better than " + name)
            .orElse("ahead of " + name));
  }

  private Outcome ahead(List<Point> winners, String detail) {
    List<String> names = winners.stream().map(point -> section.nameOf(point.contender())).toList();
    return new Outcome(winners, Words.list(names) + " ahead", detail);
  }

  private Ranking rank(List<Point> points) {
    return new Ranking(section.headline(), points, section::nameOf);
  }

  private boolean isBehind(Ranking ranking, Point point) {
    double best = ranking.ranked().getFirst().value(section.headline().column());
    return ranking
        .leadOver(point)
        .map(lead -> lead.value() >= MATTERS && (lead.isClear() || lead.isIndicative()))
        .orElse(point.value(section.headline().column()) != best);
  }

  private List<Point> at(Level level) {
    return levels.getOrDefault(level, List.of());
  }

  private static String brief(Level level) {
    return NumberText.exact(level.connections())
        + " at "
        + NumberText.exact(level.waitMs())
        + " ms";
  }

  private List<Double> steps(Dimension dimension) {
    return levels.keySet().stream()
        .map(level -> level.along(dimension))
        .distinct()
        .sorted()
        .toList();
  }

  private Plot.Labels labels(Dimension dimension) {
    return new Plot.Labels(
        dimension.title, steps(dimension).stream().map(NumberText::exact).toList());
  }
}
