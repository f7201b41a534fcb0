package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.report.analysis.Overview.Cell;
import dev.threeply.report.analysis.Overview.Rating;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One ranking as a row of the overview. Only the engines that have a column are compared. */
final class GridRow {
  private static final double BAD_FROM = 2;

  private final ScenarioRows section;
  private final Ranking ranking;
  private final List<Point> ranked;
  private final List<PairComparison> pairs;
  private final boolean hasFailures;
  private final Map<String, Cell> cells = new LinkedHashMap<>();

  private GridRow(ScenarioRows section, Ranking ranking, List<String> engines) {
    this.section = section;
    this.ranking = ranking;
    this.ranked = ranking.ranked().stream().filter(p -> engines.contains(ranking.name(p))).toList();
    this.pairs = ranking.allPairs(ranked);
    this.hasFailures =
        ranking.unranked().stream().anyMatch(p -> engines.contains(ranking.name(p)) && fails(p));
  }

  static GridRow of(ScenarioRows section, Ranking ranking, List<String> engines) {
    GridRow row = new GridRow(section, ranking, engines);
    engines.forEach(engine -> row.cells.put(engine, new Cell("", Rating.UNRATED, "not run")));
    for (Point point : ranking.group().points()) {
      row.cells.computeIfPresent(ranking.name(point), (_, _) -> row.cell(point));
    }
    return row;
  }

  Overview.Situation situation() {
    Point first = ranking.group().points().getFirst();
    String title = title();
    boolean needsLevel =
        !measure().equals(MemoryGrowth.MEASURE)
            && !title.contains(NumberText.exact(first.level().connections()) + " ");
    String level = needsLevel ? ScenarioRankings.atLevel(section, first) : "";
    String measure = Words.join(" ", new RankingText(ranking).subject(), level);
    return new Overview.Situation(section, title, measure, List.copyOf(cells.values()));
  }

  /** The comparisons that the marks rest on. */
  Stream<PairComparison> comparisons() {
    return pairs.stream().filter(pair -> !is(pair, Verdict.UNDECIDED) || pair.effect() >= BAD_FROM);
  }

  ScenarioRows section() {
    return section;
  }

  Measure measure() {
    return ranking.measure();
  }

  String title() {
    return FormatOneSituations.of(section, ranking)
        .orElseGet(() -> SituationTitle.of(section, ranking));
  }

  Rating rating(String engine) {
    Cell cell = cells.get(engine);
    return cell == null ? Rating.UNRATED : cell.rating();
  }

  /** The engines with a rating. */
  List<String> rated(Rating rating) {
    return cells.keySet().stream().filter(engine -> rating(engine) == rating).toList();
  }

  /** The bad engines that this one is shown to lead, or that failed. */
  List<String> beatenBy(String engine) {
    return rated(Rating.BAD).stream()
        .filter(
            rival ->
                ranked.stream().noneMatch(point -> ranking.name(point).equals(rival))
                    || behind(rival)
                        .anyMatch(pair -> ranking.name(pair.a()).equals(engine) && isShown(pair)))
        .toList();
  }

  /** The engines that measured at least twice as bad as this one, whether or not that is proven. */
  List<String> farBehind(String engine) {
    return pairs.stream()
        .filter(pair -> ranking.name(pair.a()).equals(engine))
        .filter(pair -> pair.effect() >= BAD_FROM && !pair.hasLowerBound())
        .map(pair -> ranking.name(pair.b()))
        .toList();
  }

  /** The engines that are shown to lead this one. */
  List<String> aheadOf(String engine) {
    return behind(engine).filter(this::isShown).map(pair -> ranking.name(pair.a())).toList();
  }

  /** How far an engine's figure is from the best, such as "14.8 times worse", if that is known. */
  String shortfall(String engine) {
    return behind(engine)
        .filter(
            pair -> !pair.hasLowerBound() && pair.ratio().isPresent() && pair.effect() >= BAD_FROM)
        .max(Comparator.comparingDouble(PairComparison::effect))
        .map(pair -> pair.ratio().orElseThrow().text() + " times worse")
        .orElse("");
  }

  private Stream<PairComparison> behind(String engine) {
    return pairs.stream().filter(pair -> ranking.name(pair.b()).equals(engine));
  }

  /** How many engines have a figure here, or failed. */
  long measured() {
    return cells.values().stream()
        .filter(cell -> !cell.figure().isEmpty() || cell.rating() == Rating.BAD)
        .count();
  }

  /** How many times better the best figure is than the worst. A failure is the widest gap. */
  double gap() {
    if (hasFailures) {
      return Double.POSITIVE_INFINITY;
    }
    return pairs.stream().mapToDouble(PairComparison::effect).max().orElse(1);
  }

  boolean areAllTheSame() {
    return !hasFailures && !pairs.isEmpty() && pairs.stream().allMatch(c -> is(c, Verdict.SAME));
  }

  /** Whether this is throughput at a single level with no wait: the baseline for all the rest. */
  boolean isPlainLoad() {
    return ranking.measure().equals(Measure.THROUGHPUT)
        && !section.has(Column.VARIANT)
        && !section.has(Column.WAIT_MS)
        && ScenarioRows.varying(section.points()).isEmpty();
  }

  /** False where the scenario counts responses, and this row has none. */
  boolean hasAnswers() {
    return hasFailures
        || !section.has(Column.REQUESTS_PER_SECOND)
        || ranked.stream()
            .anyMatch(
                point ->
                    point.has(Column.REQUESTS_PER_SECOND) || point.has(Column.CAPACITY_PER_SECOND));
  }

  boolean hasOneTrial() {
    return ranked.stream().anyMatch(point -> point.trials(ranking.measure().column()).size() < 2);
  }

  private Cell cell(Point point) {
    boolean hasFigure = point.has(ranking.measure().column());
    String figure = hasFigure ? new RankingText(ranking).figure(point) : "";
    if (fails(point)) {
      String share =
          point.failedShare() > 0.01 ? NumberText.percent(point.failedShare()) + " " : "";
      return new Cell(
          figure, Rating.BAD, point.answersWrongly() ? "wrong answers" : share + "failed");
    }
    if (!ranked.contains(point)) {
      return new Cell(figure, Rating.UNRATED, hasFigure ? "" : "not run");
    }
    Rating rating = rate(point);
    return new Cell(figure, rating, remark(point, rating));
  }

  private Rating rate(Point point) {
    List<PairComparison> all = against(point);
    List<PairComparison> behind = all.stream().filter(c -> c.b().equals(point)).toList();
    double badFrom = isOverloaded(point) ? 1 : BAD_FROM;
    List<PairComparison> farBehind =
        ranking.isNegligible(point)
            ? List.of()
            : behind.stream().filter(c -> c.effect() >= badFrom && !is(c, Verdict.SAME)).toList();
    if (!farBehind.isEmpty()) {
      return farBehind.stream().anyMatch(this::isShown) ? Rating.BAD : Rating.UNDECIDED;
    }
    if (ranking.isNegligible(point) && ranked.stream().filter(ranking::isNegligible).count() > 1) {
      return Rating.FINE;
    }
    boolean leads =
        !hasOneTrial()
            && behind.stream().allMatch(comparison -> is(comparison, Verdict.SAME))
            && all.stream().noneMatch(comparison -> is(comparison, Verdict.UNDECIDED))
            && (hasFailures || all.stream().anyMatch(comparison -> is(comparison, Verdict.AHEAD)));
    return leads ? Rating.BEST : Rating.FINE;
  }

  private boolean isShown(PairComparison comparison) {
    return is(comparison, Verdict.AHEAD)
        || (comparison.trials() < 2
            && comparison.a().isSteady()
            && comparison.b().isSteady()
            && !comparison.hasLowerBound()
            && comparison.effect()
                >= Noise.oneTrialFactor(ranking.measure(), ranking.value(comparison.a())));
  }

  private String remark(Point point, Rating rating) {
    if (!Caveats.timeouts(point).isEmpty()) {
      return Caveats.timeouts(point);
    }
    if (point.failedShare() >= Caveats.NOTABLE_FAILURES) {
      return NumberText.percent(point.failedShare()) + " failed";
    }
    if (isOverloaded(point)) {
      return "overloaded";
    }
    if (ranking.measure().higherIsBetter() && LoadLimit.holdsBack(point)) {
      return "may be more";
    }
    return rating == Rating.UNDECIDED
        ? Words.join(", ", shortfall(ranking.name(point)), point.isSteady() ? "" : "not steady")
        : "";
  }

  private List<PairComparison> against(Point point) {
    return pairs.stream().filter(pair -> pair.a().equals(point) || pair.b().equals(point)).toList();
  }

  private boolean isOverloaded(Point point) {
    return ranking.measure().equals(Measure.THROUGHPUT)
        && ranking.group().overloaded().contains(point);
  }

  private static boolean fails(Point point) {
    return point.isFailing() || point.answersWrongly();
  }

  private static boolean is(PairComparison comparison, Verdict verdict) {
    return comparison.verdict() == verdict;
  }
}
