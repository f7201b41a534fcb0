package dev.threeply.report.analysis;

import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Whether each pair of frameworks came out as the pair of engines with the same models did. */
final class FrameworkFinding {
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
    HOLDS("Holds", "held on the frameworks"),
    DIFFERS("Does not hold", "came out otherwise on the frameworks"),
    OPEN("Undecided", "could not be decided");

    private final String label;
    private final String summary;

    Agreement(String label, String summary) {
      this.label = label;
      this.summary = summary;
    }
  }

  private record Judged(Agreement agreement, String where, String sentence) {}

  private FrameworkFinding() {}

  /** Empty unless pairs of frameworks ran beside the engines. */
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
    List<String> sentences = new ArrayList<>();
    Groups.by(all, Judged::where).forEach((where, own) -> sentences.add(summary(where, own)));
    sentences.addAll(new Caveats(rankings, rankings.engines()).sentences());
    sentences.add(Headline.cores(List.of(rankings.section())));
    String lead = Words.join(" ", sentences.toArray(String[]::new));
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
    return new Judged(
        agreement,
        ranking.group().where(),
        "%s: %s; %s."
            .formatted(
                Words.join(" ", agreement.label, ranking.group().where()),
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
    String engine = ENGINE_OF.getOrDefault(framework.engineSetup().engine(), "");
    return ranking.ranked().stream()
        .filter(point -> point.engineSetup().engine().equals(engine))
        .findFirst();
  }

  private static String summary(String where, List<Judged> all) {
    List<String> counts = new ArrayList<>();
    Groups.by(all, Judged::agreement)
        .forEach((agreement, own) -> counts.add(own.size() + " " + agreement.summary));
    String comparisons = "of " + Words.count(all.size(), "comparison") + " between engines";
    return Words.capitalized(Words.join(", ", where, comparisons, Words.list(counts))) + ".";
  }
}
