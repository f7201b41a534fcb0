package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Whether each pair of frameworks came out as the pair of engines with the same models did. */
public final class FrameworkFinding {
  private static final Map<String, String> ENGINE_OF =
      Map.of(
          "spring-mvc",
          "thread-pool",
          "spring-virtual",
          "virtual-threads",
          "spring-webflux",
          "event-loop",
          "vertx",
          "event-loop");

  private enum Agreement {
    HOLDS,
    DIFFERS,
    OPEN
  }

  private record Judged(Agreement agreement, String sentence) {}

  private FrameworkFinding() {}

  /** Empty unless frameworks ran beside the engines. */
  public static Optional<Finding> of(ScenarioRows section) {
    return section.texts(Column.ENGINE).stream().anyMatch(ENGINE_OF::containsKey)
        ? of(ScenarioRankings.of(section))
        : Optional.empty();
  }

  static Optional<Finding> of(ScenarioRankings rankings) {
    List<Judged> all = new ArrayList<>();
    for (Ranking ranking : rankings.engines()) {
      for (PairComparison frameworks : ranking.namedPairs()) {
        Optional<Point> first = engineFor(ranking, frameworks.a());
        Optional<Point> second = engineFor(ranking, frameworks.b());
        if (first.isPresent() && second.isPresent() && !first.equals(second)) {
          all.add(
              judge(ranking, ranking.compare(first.get(), second.get()), frameworks, first.get()));
        }
      }
    }
    if (all.isEmpty()) {
      return Optional.empty();
    }
    String lead =
        "Of %s between engines, %s held on the frameworks, %s came out otherwise, and %s could not be decided."
            .formatted(
                Words.count(all.size(), "comparison"),
                count(all, Agreement.HOLDS),
                count(all, Agreement.DIFFERS),
                count(all, Agreement.OPEN));
    return Optional.of(new Finding(lead, all.stream().map(Judged::sentence).toList()));
  }

  private static Judged judge(
      Ranking ranking, PairComparison engines, PairComparison frameworks, Point likeLeader) {
    Agreement agreement;
    if (engines.verdict() == Verdict.UNDECIDED || frameworks.verdict() == Verdict.UNDECIDED) {
      agreement = Agreement.OPEN;
    } else {
      boolean sameOrder = engines.verdict() == Verdict.SAME || engines.a().equals(likeLeader);
      agreement =
          engines.verdict() == frameworks.verdict() && sameOrder
              ? Agreement.HOLDS
              : Agreement.DIFFERS;
    }
    String word =
        switch (agreement) {
          case HOLDS -> "Holds";
          case DIFFERS -> "Does not hold";
          case OPEN -> "Undecided";
        };
    return new Judged(
        agreement,
        "%s: %s; %s."
            .formatted(
                Words.join(" ", word, ranking.group().where()),
                outcome(ranking, engines),
                outcome(ranking, frameworks)));
  }

  private static String outcome(Ranking ranking, PairComparison pair) {
    String relation =
        switch (pair.verdict()) {
          case AHEAD -> "ahead of";
          case SAME -> "the same as";
          case UNDECIDED -> "undecided against";
        };
    Function<Point, String> named =
        point -> ranking.name(point) + " (" + ranking.measure().show(ranking.value(point)) + ")";
    return named.apply(pair.a()) + " was " + relation + " " + named.apply(pair.b());
  }

  private static Optional<Point> engineFor(Ranking ranking, Point framework) {
    String engine = ENGINE_OF.getOrDefault(framework.contender().engine(), "");
    return ranking.ranked().stream()
        .filter(point -> point.contender().engine().equals(engine))
        .findFirst();
  }

  private static long count(List<Judged> all, Agreement agreement) {
    return all.stream().filter(judged -> judged.agreement() == agreement).count();
  }
}
