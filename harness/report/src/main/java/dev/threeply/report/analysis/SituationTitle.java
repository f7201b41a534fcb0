package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Level;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.List;

/** Names a situation in a few words: as its scenario does, or else from what its rows show. */
final class SituationTitle {
  private SituationTitle() {}

  static String of(ScenarioRows section, Ranking ranking) {
    Point point = ranking.group().points().getFirst();
    String given = point.mostCommon(Column.SITUATION);
    if (given.isEmpty()) {
      return Words.capitalized(fromRows(section, ranking, point));
    }
    boolean isShared =
        section.points().stream()
            .filter(other -> !section.groupOf(other).equals(section.groupOf(point)))
            .anyMatch(other -> other.mostCommon(Column.SITUATION).equals(given));
    boolean needsLevel = !ranking.measure().equals(MemoryGrowth.MEASURE) && point.route().isEmpty();
    String level = needsLevel ? ScenarioRankings.atLevel(section, point) : "";
    return Words.join(
        " ", given, isShared ? Words.around("(", section.groupOf(point), ")") : "", level);
  }

  private static String fromRows(ScenarioRows section, Ranking ranking, Point point) {
    String variant = section.groupOf(point);
    Level level = point.level();
    if (!point.route().isEmpty()) {
      return besideRoute(section, point);
    }
    if (ranking.measure().equals(MemoryGrowth.MEASURE)) {
      return Words.join(" ", NumberText.exact(level.connections()), variant, "connections");
    }
    List<String> limits = ranking.ranked().stream().map(Point::limit).distinct().toList();
    if (ranking.areAllTheSame() && limits.size() == 1 && !limits.getFirst().isEmpty()) {
      return Words.join(": ", variant, "a limit on " + limits.getFirst());
    }
    String waiting = Words.around("waiting ", NumberText.exact(level.waitMs()), " ms");
    if (ranking.measure().equals(Measure.CAPACITY)) {
      return Words.join(
          ": ", variant, "a latency goal" + Words.around(", with requests ", waiting, ""));
    }
    boolean isClosedLoop = Double.isNaN(level.rate()) && level.connections() > 1;
    if (level.waitMs() > 0 && isClosedLoop) {
      return Words.join(
          ": ", variant, NumberText.exact(level.connections()) + " requests " + waiting + " each");
    }
    return section.scenario()
        + Words.around(" (", variant, ")")
        + Words.around(" at ", level.describe(), "");
  }

  private static String besideRoute(ScenarioRows section, Point point) {
    String route = "the " + point.route() + " route";
    List<Recovery> events = Recovery.of(section);
    if (!events.isEmpty()) {
      return events.getFirst().events().getFirst().text() + " beside " + route;
    }
    List<String> others =
        Groups.values(section.points(), p -> p.route().equals(point.route()) ? "" : p.route());
    String variant = section.groupOf(point);
    String cause = variant.isEmpty() ? Words.around("", Words.list(others), " requests") : variant;
    return cause.isEmpty() ? section.scenario() + ": " + route : cause + " beside " + route;
  }
}
