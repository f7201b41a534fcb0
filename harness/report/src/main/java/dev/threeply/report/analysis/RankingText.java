package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.Spread;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A ranking in plain sentences. They call a lead or a tie only where a verdict shows one. */
record RankingText(Ranking ranking) {
  private static final int MOST_WITH_UNITS = 3;
  private static final int MOST_WITH_RATIOS = 2;

  /** The ranking as a finding of its own. */
  Finding finding() {
    String lead = Words.join(" ", sentence(), undecided());
    return new Finding(lead, RankingDetails.of(ranking), ranking.comparisons());
  }

  /** The figures and their order. */
  String sentence() {
    String where = ranking.group().where();
    String overload = overload();
    String body = Words.around("", overload, ": ") + figures();
    boolean beginsWithName =
        ranking.group().points().stream().anyMatch(p -> body.startsWith(ranking.name(p) + " "));
    String text = Words.join(", ", where, body) + ".";
    boolean beginsWithPercentile = body.matches("p\\d.*");
    return where.isEmpty() && (beginsWithName || beginsWithPercentile)
        ? text
        : Words.capitalized(text);
  }

  /** The comparisons that several trials left open, and what would settle them. Often empty. */
  String undecided() {
    List<PairComparison> open =
        with(Verdict.UNDECIDED).stream().filter(c -> c.trials() > 1).toList();
    if (open.isEmpty()) {
      return "";
    }
    if (open.size() == ranking.comparisons().size()) {
      return "Whether they differ is undecided: " + remedy(open) + ".";
    }
    List<String> pairs = new ArrayList<>();
    Groups.by(open, PairComparison::a)
        .forEach(
            (better, own) ->
                pairs.add(
                    ranking.name(better)
                        + " against "
                        + names(own.stream().map(PairComparison::b).toList())));
    return "Undecided: %s; %s.".formatted(String.join(", ", pairs), remedy(open));
  }

  /** What would settle the hardest of the comparisons. */
  static String remedy(List<PairComparison> open) {
    return open.stream()
        .max(Comparator.comparingInt(c -> c.moreTrials().orElse(Integer.MAX_VALUE)))
        .orElseThrow()
        .remedy();
  }

  /** What was measured, such as "the fast route's p99 latency". */
  String subject() {
    String route = ranking.group().points().getFirst().route();
    return Words.around("the ", route, " route's ") + ranking.measure().name();
  }

  /** The span of some points' figures, such as "858 to 1,060 req/s". */
  static String span(Measure measure, List<Point> points) {
    Spread figures = Spread.of(points.stream().map(p -> p.value(measure.column())).toList());
    String low = NumberText.of(figures.low());
    return (low.equals(NumberText.of(figures.high())) ? "" : low + " to ")
        + measure.show(figures.high());
  }

  /** The subject and every figure, with no word on their order. */
  String list() {
    return subject() + " was " + listed(ranking.ranked());
  }

  /** A point's figure with its unit. */
  String figure(Point point) {
    return bare(point) + " " + ranking.measure().unit();
  }

  private String overload() {
    List<Point> overloaded = ranking.group().overloaded();
    if (overloaded.isEmpty() || !ranking.measure().equals(Measure.THROUGHPUT)) {
      return "";
    }
    return overloaded.size() > 1 && overloaded.containsAll(ranking.ranked())
        ? "none kept up"
        : names(overloaded) + " did not keep up";
  }

  private String figures() {
    List<Point> ranked = ranking.ranked();
    if (ranked.isEmpty()) {
      return "no server gave a usable figure for " + subject();
    }
    if (!ranking.namedPairs().isEmpty()) {
      return namedPairs();
    }
    if (ranking.areAllTheSame()) {
      return subject() + " was the same within 10%: " + listed(ranked);
    }
    List<Point> behind = with(Verdict.AHEAD).stream().map(PairComparison::b).distinct().toList();
    List<Point> rest = ranked.stream().filter(point -> !behind.contains(point)).toList();
    boolean isAgainstOne = Groups.by(ranking.comparisons(), PairComparison::a).size() == 1;
    if (behind.isEmpty() || !isAgainstOne) {
      return list() + ties();
    }
    if (ranking.measure().higherIsBetter()) {
      return leadOf(ranked.getFirst(), rest.subList(1, rest.size()));
    }
    return with(Verdict.UNDECIDED).isEmpty()
        ? "%s was %s, against %s%s".formatted(subject(), listed(behind), listed(rest), ties())
        : subject() + " was " + listed(ranked.reversed()) + ties();
  }

  private String leadOf(Point best, List<Point> others) {
    List<PairComparison> ahead = with(Verdict.AHEAD);
    boolean givesRatios =
        ahead.size() <= MOST_WITH_RATIOS && ahead.stream().allMatch(c -> c.ratio().isPresent());
    List<String> leads = new ArrayList<>();
    for (PairComparison lead : ahead) {
      String times = givesRatios ? lead.ratio().orElseThrow().text() + " times as much as " : "";
      leads.add(times + named(lead.b()));
    }
    List<String> clauses = new ArrayList<>();
    clauses.add(
        "%s %s %s, %s%s"
            .formatted(
                ranking.name(best),
                verb(),
                figure(best),
                givesRatios ? "" : "ahead of ",
                Words.list(leads)));
    Groups.by(others, other -> ranking.compare(best, other).verdict())
        .forEach(
            (verdict, same) ->
                clauses.add(
                    verdict == Verdict.SAME
                        ? Words.list(same.stream().map(this::named).toList())
                            + (same.size() > 1 ? " were" : " was")
                            + " the same as "
                            + ranking.name(best)
                        : Words.list(
                            same.stream()
                                .map(p -> ranking.name(p) + " " + verb() + " " + bare(p))
                                .toList())));
    return String.join("; ", clauses);
  }

  private String verb() {
    return ranking.measure().equals(Measure.CAPACITY) ? "sustained" : "served";
  }

  /** Each pair with its figures. A name that has had its figure does not get it again. */
  private String namedPairs() {
    List<Point> shown = new ArrayList<>();
    List<String> clauses = new ArrayList<>();
    for (PairComparison pair : ranking.comparisons()) {
      List<String> sides =
          Stream.of(pair.a(), pair.b())
              .map(point -> shown.contains(point) ? ranking.name(point) : named(point))
              .toList();
      shown.addAll(List.of(pair.a(), pair.b()));
      String relation =
          switch (pair.verdict()) {
            case AHEAD -> " ahead of ";
            case SAME -> " the same as ";
            case UNDECIDED -> " against ";
          };
      clauses.add(String.join(relation, sides));
    }
    return "%s in %s: %s"
        .formatted(subject(), ranking.measure().unit(), String.join("; ", clauses));
  }

  private String ties() {
    List<PairComparison> same = with(Verdict.SAME);
    if (Groups.by(same, PairComparison::a).size() != 1) {
      return "";
    }
    List<Point> tied = same.stream().map(PairComparison::b).toList();
    return "; %s %s the same as %s"
        .formatted(
            names(tied), tied.size() > 1 ? "were" : "was", ranking.name(same.getFirst().a()));
  }

  /** Such as "976 req/s for a and 968 req/s for b". A long list gives the unit once. */
  private String listed(List<Point> points) {
    boolean repeatsUnit = ranking.ranked().size() <= MOST_WITH_UNITS;
    List<String> items = new ArrayList<>();
    for (Point point : points) {
      String figure = repeatsUnit || items.isEmpty() ? figure(point) : bare(point);
      items.add(figure + " for " + ranking.name(point));
    }
    return Words.list(items);
  }

  private String named(Point point) {
    return ranking.name(point) + " (" + bare(point) + ")";
  }

  private String bare(Point point) {
    boolean isLowerBound =
        point.has(Flag.AT_LEAST) && ranking.measure().column() == Column.CAPACITY_PER_SECOND;
    return (isLowerBound ? "at least " : "") + NumberText.of(ranking.value(point));
  }

  String names(List<Point> points) {
    return Words.list(points.stream().map(ranking::name).toList());
  }

  private List<PairComparison> with(Verdict verdict) {
    return ranking.comparisons().stream().filter(c -> c.verdict() == verdict).toList();
  }
}
