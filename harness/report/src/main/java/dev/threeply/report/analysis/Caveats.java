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

  /** The number of timeouts for each connection from which they are mentioned. */
  private static final double NOTABLE_TIMEOUTS = 0.01;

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
        .filter(point -> point.failedShare() >= NOTABLE_FAILURES || !timeouts(point).isEmpty())
        .limit(MOST_OF_A_KIND)
        .map(Caveats::failure);
  }

  private static String failure(Point point) {
    String name = point.engineSetup().fullName();
    String share = NumberText.percent(point.failedShare());
    return timeouts(point).isEmpty()
        ? "%s failed %s of its requests%s."
            .formatted(name, share, Words.around(" (", point.mostCommon(Column.NOTE), ")"))
        : "%s had %s (%s of its requests failed).".formatted(name, timeouts(point), share);
  }

  /**
   * A trial's timeouts beside its connections, or nothing if there were few. In a closed loop a
   * connection that is never served sends next to nothing, so the share of requests hides it.
   */
  static String timeouts(Point point) {
    double timeouts = point.value(Column.TIMEOUTS);
    double connections = point.level().connections();
    return Double.isNaN(point.level().rate()) && timeouts >= NOTABLE_TIMEOUTS * connections
        ? count(timeouts, "timeout") + " on " + count(connections, "connection")
        : "";
  }

  private static String count(double number, String noun) {
    return NumberText.exact(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** Something other than the server set the pace. */
  private String heldBack(Flag flag, String what) {
    List<Point> held = shown().stream().filter(point -> isHeldBack(point, flag)).toList();
    String who =
        held.size() > 1 && held.size() == shown().size()
            ? "all"
            : Words.list(Groups.values(held, point -> point.engineSetup().name()));
    return Words.around(what + ", so ", who, " may be faster.");
  }

  private static boolean isHeldBack(Point point, Flag flag) {
    return flag == Flag.THROTTLED ? point.hasInMostTrials(flag) : LoadLimit.holdsBack(point, flag);
  }

  private List<Point> shown() {
    return reported.stream().flatMap(ranking -> ranking.ranked().stream()).distinct().toList();
  }
}
