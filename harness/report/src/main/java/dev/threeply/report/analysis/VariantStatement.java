package dev.threeply.report.analysis;

import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What the choice of variant did. */
final class VariantStatement {
  private VariantStatement() {}

  /**
   * If the same one of two variants was ahead on every engine, this says what it gained on each.
   * Otherwise it ranks the variants on the engine where they differed most.
   */
  static Optional<Statement> of(List<Ranking> byEngine) {
    List<Ranking> compared =
        byEngine.stream()
            .filter(ranking -> !ranking.comparisons().isEmpty())
            .sorted(Comparator.comparingDouble(Ranking::effect).reversed())
            .toList();
    if (compared.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        isOneGain(compared)
            ? new Statement(gain(compared), compared, "")
            : Statement.of(compared.getFirst()));
  }

  private static boolean isOneGain(List<Ranking> rankings) {
    return rankings.stream()
            .allMatch(
                ranking ->
                    ranking.group().points().size() == 2
                        && ranking.comparisons().getFirst().verdict() == Verdict.AHEAD)
        && Groups.by(rankings, VariantStatement::change).size() == 1;
  }

  private static String gain(List<Ranking> rankings) {
    List<String> gains = new ArrayList<>();
    for (Ranking ranking : rankings) {
      Point better = ranking.ranked().getFirst();
      gains.add(
          "from %s to %s on %s"
              .formatted(
                  NumberText.of(ranking.value(ranking.ranked().getLast())),
                  gains.isEmpty()
                      ? new RankingText(ranking).figure(better)
                      : NumberText.of(ranking.value(better)),
                  better.engineSetup().name()));
    }
    String sentence = change(rankings.getFirst()) + " " + Words.list(gains) + ".";
    return Words.capitalized(sentence);
  }

  /** Such as: at 24 connections, "stream" in place of "whole file" cut memory in use. */
  private static String change(Ranking ranking) {
    Point better = ranking.ranked().getFirst();
    Measure measure = ranking.measure();
    String level =
        ranking.group().where().substring(("on " + better.engineSetup().name()).length());
    return "%s%s in place of %s %s %s"
        .formatted(
            Words.around("", level.strip(), ", "),
            ranking.name(better),
            ranking.name(ranking.ranked().getLast()),
            measure.higherIsBetter() ? "raised" : "cut",
            new RankingText(ranking).subject());
  }
}
