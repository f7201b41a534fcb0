package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a reader must know beside a headline's figures, or they would mislead. */
record Caveats(ScenarioRankings rankings, List<Ranking> reported) {
  /** The share of failed requests from which they are mentioned. */
  static final double NOTABLE_FAILURES = 0.001;

  private static final int MOST_OF_A_KIND = 2;

  List<String> sentences() {
    boolean hasOneTrial =
        reported.stream().flatMap(r -> r.comparisons().stream()).anyMatch(c -> c.trials() < 2);
    boolean isAboutSpeed = rankings.section().headline().higherIsBetter();
    Stream<String> others =
        Stream.of(
            isAboutSpeed
                ? heldBack(Flag.GENERATOR_BOUND, "The load generator was at its limit")
                : "",
            isAboutSpeed ? heldBack(Flag.BACKEND_BOUND, "The backend was at its limit") : "",
            heldBack(Flag.THROTTLED, "A CPU quota paused the processes"),
            hasOneTrial ? "One trial gives no verdict: run three or more." : "");
    return Stream.concat(Stream.concat(missing(), failures()), others).toList();
  }

  /** The engines that failed or did not run, in any variant. A reason is given once. */
  private Stream<String> missing() {
    List<Ranking> all = rankings.engines();
    List<String> sentences = new ArrayList<>();
    Groups.by(all, RankingDetails::unranked)
        .forEach(
            (reasons, same) -> {
              List<String> places = Groups.values(same, ranking -> ranking.group().where());
              String where = same.size() < all.size() ? Words.capitalized(Words.list(places)) : "";
              reasons.forEach(reason -> sentences.add(Words.join(", ", where, reason)));
            });
    return sentences.stream().limit(MOST_OF_A_KIND);
  }

  private Stream<String> failures() {
    return shown().stream()
        .filter(point -> point.failedShare() >= NOTABLE_FAILURES)
        .limit(MOST_OF_A_KIND)
        .map(
            point ->
                "%s failed %s of its requests%s."
                    .formatted(
                        point.contender().fullName(),
                        NumberText.percent(point.failedShare()),
                        Words.around(" (", point.mostCommon(Column.NOTE), ")")));
  }

  /** Something other than the server set the pace. */
  private String heldBack(Flag flag, String what) {
    List<Point> held = shown().stream().filter(point -> point.hasInMostTrials(flag)).toList();
    String who =
        held.size() > 1 && held.size() == shown().size()
            ? "all"
            : Words.list(Groups.values(held, point -> point.contender().name()));
    return Words.around(what + ", so ", who, " may be faster.");
  }

  private List<Point> shown() {
    return reported.stream().flatMap(ranking -> ranking.ranked().stream()).distinct().toList();
  }
}
