package dev.threeply.report.analysis;

import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Level;
import dev.threeply.report.model.Level.Dimension;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Who wins at each wait and number of connections, where a scenario varies both. */
public final class Crossover {
  /** The most maps for one scenario, and the most steps along one side of a map. */
  private static final int MOST = 8;

  private final ScenarioRows section;
  private final List<Ranking> levels;

  /**
   * The outcome at one level.
   *
   * @param winners the best and those shown to be the same as it, if they were ahead of the rest
   * @param summary the outcome in a few words, such as "All the same"
   * @param detail by how much the winners were ahead, or nothing
   */
  public record LevelOutcome(
      Level level, List<Point> points, List<Point> winners, String summary, String detail) {}

  private Crossover(ScenarioRows section, List<Ranking> levels) {
    this.section = section;
    this.levels = levels;
  }

  public static List<Crossover> of(ScenarioRows section) {
    return groups(section).isEmpty() ? List.of() : of(ScenarioRankings.of(section));
  }

  static List<Crossover> of(ScenarioRankings rankings) {
    ScenarioRows section = rankings.section();
    var byGroup =
        Groups.by(rankings.engines(), r -> section.groupOf(r.group().points().getFirst()));
    return groups(section).stream()
        .map(group -> byGroup.getOrDefault(section.groupOf(group.getFirst()), List.of()))
        .filter(levels -> !levels.isEmpty())
        .map(levels -> new Crossover(section, levels))
        .toList();
  }

  /** The groups of points that vary in both ways, and are few enough to draw as a map. */
  static List<List<Point>> groups(ScenarioRows section) {
    List<Dimension> both = List.of(Dimension.CONNECTIONS, Dimension.WAIT);
    return Groups.by(section.points(section.headline()), section::groupOf).values().stream()
        .filter(group -> ScenarioRows.varying(group).equals(both))
        .filter(group -> both.stream().allMatch(side -> steps(group, side).size() <= MOST))
        .filter(group -> Groups.by(group, Point::engineSetup).size() > 1)
        .limit(MOST)
        .toList();
  }

  /** The variant that the map is of, or nothing. */
  public String variant() {
    return section.groupOf(points().getFirst());
  }

  public List<Point> points() {
    return levels.stream().flatMap(level -> level.group().points().stream()).toList();
  }

  /** The values along one side of the map, in rising order. */
  public List<Double> steps(Dimension side) {
    return steps(points(), side);
  }

  public List<LevelOutcome> outcomes() {
    return levels.stream().map(Crossover::outcome).toList();
  }

  /** The verdicts that the outcomes rest on. */
  Stream<PairComparison> comparisons() {
    return levels.stream()
        .flatMap(level -> level.allPairs(level.ranked()).stream())
        .filter(pair -> pair.verdict() != Verdict.UNDECIDED);
  }

  List<Ranking> levels() {
    return levels;
  }

  /** The largest gap, and then where the engine made no difference. */
  Statement statement() {
    Ranking widest = levels.stream().max(Comparator.comparingDouble(Ranking::effect)).orElseThrow();
    List<Ranking> open =
        levels.stream().filter(level -> !new RankingText(level).undecided().isEmpty()).toList();
    String undecided =
        open.isEmpty()
            ? ""
            : "At %d of them a pair is undecided; %s."
                .formatted(
                    open.size(),
                    RankingText.remedy(
                        open.stream()
                            .flatMap(level -> level.comparisons().stream())
                            .filter(comparison -> comparison.verdict() == Verdict.UNDECIDED)
                            .toList()));
    return new Statement(
        Words.join(" ", new RankingText(widest).sentence(), counts()), levels, undecided);
  }

  private String counts() {
    long same = levels.stream().filter(Ranking::areAllTheSame).count();
    long different =
        levels.stream()
            .filter(r -> r.comparisons().stream().anyMatch(c -> c.verdict() == Verdict.AHEAD))
            .count();
    if (same + different == 0) {
      return "That is the widest gap of %d mixes of connections and wait.".formatted(levels.size());
    }
    return "Of %d mixes of connections and wait, %s."
        .formatted(
            levels.size(),
            Words.join(
                ", and ",
                different > 0 ? "the engine mattered at " + different : "",
                same > 0 ? "all were the same at " + same : ""));
  }

  private static LevelOutcome outcome(Ranking ranking) {
    List<Point> points = ranking.group().points();
    Level level = points.getFirst().level();
    List<Point> ranked = ranking.ranked();
    boolean hasFailures = ranking.unranked().stream().anyMatch(Point::isFailing);
    if (ranked.isEmpty() || (ranked.size() == 1 && !hasFailures)) {
      return new LevelOutcome(level, points, List.of(), "Not compared", "");
    }
    List<Point> winners =
        ranked.stream()
            .filter(
                point ->
                    point.equals(ranked.getFirst())
                        || ranking.compare(ranked.getFirst(), point).verdict() == Verdict.SAME)
            .toList();
    List<Point> rest = ranked.stream().filter(point -> !winners.contains(point)).toList();
    String summary = new RankingText(ranking).names(winners) + " ahead";
    if (rest.isEmpty()) {
      return hasFailures
          ? new LevelOutcome(level, points, winners, summary, "the rest failed")
          : new LevelOutcome(
              level, points, List.of(), ranking.areAllTheSame() ? "All the same" : "Undecided", "");
    }
    PairComparison narrowest = ranking.compare(winners.getLast(), rest.getFirst());
    if (leads(ranking, winners, rest).stream().allMatch(c -> c.verdict() == Verdict.AHEAD)) {
      String times = narrowest.ratio().map(r -> r.text() + "× better than ").orElse("ahead of ");
      return new LevelOutcome(level, points, winners, summary, times + ranking.name(narrowest.b()));
    }
    PairComparison widest = ranking.compare(ranked.getFirst(), ranked.getLast());
    return widest.verdict() == Verdict.AHEAD
        ? new LevelOutcome(
            level, points, List.of(), "No one winner", ranking.name(widest.b()) + " is behind")
        : new LevelOutcome(level, points, List.of(), "Undecided", "");
  }

  private static List<PairComparison> leads(
      Ranking ranking, List<Point> winners, List<Point> rest) {
    return winners.stream()
        .flatMap(winner -> rest.stream().map(other -> ranking.compare(winner, other)))
        .toList();
  }

  private static List<Double> steps(List<Point> points, Dimension side) {
    return points.stream().map(point -> point.level().along(side)).distinct().sorted().toList();
  }
}
