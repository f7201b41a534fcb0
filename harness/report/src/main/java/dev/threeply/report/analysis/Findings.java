package dev.threeply.report.analysis;

import dev.threeply.report.model.ScenarioRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A scenario's findings: the answer to its question, and what else its rows show. */
public record Findings(Finding headline, List<Finding> more) {
  /** A headline is written to fit in this many lines of {@link #LINE_WIDTH} characters. */
  public static final int MOST_LINES = 4;

  public static final int LINE_WIDTH = 100;

  public static final List<String> HOW_TO_READ =
      List.of(
          "There are three verdicts. Ahead: better by 5% or more, and chance does not explain it. The same: shown to be within 10%. Undecided: the trials show neither.",
          "A ratio is the quotient of the two figures beside it. Its interval is wider than a plain 95% interval, so that it holds whenever the run was stopped. Among identical engines, at most one scenario in twenty would name a winner.");

  public static Findings of(ScenarioRows section) {
    return of(ScenarioRankings.of(section));
  }

  static Findings of(ScenarioRankings rankings) {
    Headline headline = Headline.of(rankings);
    List<Ranking> reported = headline.reported();
    List<Finding> more = new ArrayList<>();
    more.addAll(CostFinding.of(rankings));
    rankings.all().stream()
        .filter(ranking -> !reported.contains(ranking))
        .forEach(ranking -> more.add(new RankingText(ranking).finding()));
    Recovery.of(rankings.section()).forEach(recovery -> more.add(recovery.finding()));
    Finding answer = headline.finding();
    Optional<Finding> frameworks = FrameworkFinding.of(rankings);
    if (frameworks.isEmpty()) {
      return new Findings(answer, more);
    }
    // Frameworks beside the engines ask whether the two agree, so that is answered first.
    more.addFirst(answer);
    return new Findings(frameworks.get().restingOn(answer.comparisons()), more);
  }

  /** The headline's comparisons that the trials so far leave open. */
  public static List<PairComparison> undecided(ScenarioRows section) {
    return Headline.of(ScenarioRankings.of(section)).comparisons().stream()
        .filter(comparison -> comparison.verdict() == Verdict.UNDECIDED)
        .toList();
  }

  public List<Finding> all() {
    return Stream.concat(Stream.of(headline), more.stream()).toList();
  }
}
