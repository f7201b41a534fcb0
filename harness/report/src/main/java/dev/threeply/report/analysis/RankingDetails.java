package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What lies behind a ranking: each ratio with its interval, who is missing, flags and theory. */
final class RankingDetails {
  private RankingDetails() {}

  static List<String> of(Ranking ranking) {
    List<String> details = new ArrayList<>();
    ranking.comparisons().forEach(comparison -> details.add(comparison(ranking, comparison)));
    details.addAll(unranked(ranking));
    if (ranking.uncompared() > 0) {
      details.add(
          "Only the best %d are compared, and not %d more."
              .formatted(Ranking.MOST_COMPARED, ranking.uncompared()));
    }
    details.addAll(flags(ranking));
    if (ranking.measure().unit().equals(Measure.THROUGHPUT.unit())) {
      details.addAll(theory(ranking));
    }
    details.add(limits(ranking));
    details.removeIf(String::isEmpty);
    return details;
  }

  /** What ran out first for each, the slowest first. Empty if the rows do not say. */
  static String limits(Ranking ranking) {
    List<Point> points = ranking.ranked();
    List<String> limits = new ArrayList<>();
    Groups.by(points.reversed(), Point::limit)
        .forEach(
            (limit, same) -> {
              boolean isAll = same.size() > 1 && same.size() == points.size();
              String who = isAll ? "all" : new RankingText(ranking).names(same);
              limits.add(Words.around("", limit, " for " + who));
            });
    return Words.around("The limit was ", Words.join("; ", limits.toArray(String[]::new)), ".");
  }

  /** Why points have no place in the ranking. Those with the same reason share a sentence. */
  static List<String> unranked(Ranking ranking) {
    RankingText text = new RankingText(ranking);
    return Groups.by(ranking.unranked(), point -> reason(ranking, point)).entrySet().stream()
        .limit(Ranking.MOST_COMPARED)
        .map(same -> text.names(same.getValue()) + " " + same.getKey() + ".")
        .toList();
  }

  private static String comparison(Ranking ranking, PairComparison comparison) {
    RankingText text = new RankingText(ranking);
    String a = ranking.name(comparison.a());
    String b = ranking.name(comparison.b());
    String claim =
        switch (comparison.verdict()) {
          case AHEAD -> a + " was ahead of " + b;
          case SAME -> a + " and " + b + " were the same";
          case UNDECIDED -> a + " against " + b + " is undecided";
        };
    return Words.join(
            ", ",
            claim + ": " + text.figure(comparison.a()) + " against " + text.figure(comparison.b()),
            comparison.ratio().map(ratio -> "a factor of " + ratio.text()).orElse(""))
        + comparison.interval().map(interval -> " (interval " + interval.text() + ")").orElse("")
        + (comparison.verdict() == Verdict.UNDECIDED ? "; " + comparison.remedy() : "")
        + ".";
  }

  private static String reason(Ranking ranking, Point point) {
    String why = Words.around(": ", point.mostCommon(Column.NOTE).replaceAll("\\.$", ""), "");
    boolean hasFigure = point.has(ranking.measure().column());
    if (point.has(Flag.SERVER_FAILED)) {
      List<Row> failed = point.rows().stream().filter(row -> row.has(Flag.SERVER_FAILED)).toList();
      return "failed"
          + (hasFigure ? " in " + Words.count(failed.size(), "trial") : "")
          + Words.around(": ", failed.getFirst().text(Column.NOTE).replaceAll("\\.$", ""), "");
    }
    if (hasFigure) {
      return "had %s, but failed %s of requests, which rules out a rank"
          .formatted(
              new RankingText(ranking).figure(point), NumberText.percent(point.failedShare()));
    }
    return (point.answersWrongly() ? "answered wrongly" : "did not run") + why;
  }

  private static List<String> flags(Ranking ranking) {
    RankingText text = new RankingText(ranking);
    List<Point> flagged = ranking.ranked().stream().filter(p -> !p.flags().isEmpty()).toList();
    List<String> parts = new ArrayList<>();
    Groups.by(flagged, RankingDetails::flagsOf)
        .forEach((flags, same) -> parts.add(text.names(same) + " (" + flags + ")"));
    return parts.isEmpty() ? List.of() : List.of("Flagged: " + String.join("; ", parts) + ".");
  }

  private static String flagsOf(Point point) {
    String failed = point.failedShare() > 0 ? NumberText.percent(point.failedShare()) : "";
    return String.join(", ", point.flags()) + Words.around("; ", failed, " of requests failed");
  }

  private static List<String> theory(Ranking ranking) {
    Stream<Point> bounded =
        ranking.ranked().stream().filter(point -> point.value(Column.BOUND_PER_SECOND) > 0);
    List<String> sentences = new ArrayList<>();
    Groups.by(bounded.toList(), RankingDetails::bound)
        .forEach(
            (bound, same) -> {
              List<String> shares = same.stream().map(point -> reached(ranking, point)).toList();
              sentences.add("Theory allows " + bound + ": " + Words.list(shares) + ".");
            });
    return sentences;
  }

  private static String bound(Point point) {
    return Measure.THROUGHPUT.show(point.value(Column.BOUND_PER_SECOND))
        + Words.around(" (", point.text(Column.BOUND_REASON), ")");
  }

  private static String reached(Ranking ranking, Point point) {
    double share = ranking.value(point) / point.value(Column.BOUND_PER_SECOND);
    return ranking.name(point) + " reached " + NumberText.percent(share);
  }
}
