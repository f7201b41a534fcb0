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
  private static final double BUSY_PERCENT = 90;

  private SituationTitle() {}

  static String of(ScenarioRows section, Ranking ranking) {
    Point point = ranking.group().points().getFirst();
    String given = point.mostCommon(Column.SITUATION);
    // A scenario's own words fit its whole map of levels, and not one place on it.
    if (given.isEmpty() || !Crossover.groups(section).isEmpty()) {
      return Words.capitalized(fromRows(section, ranking, point));
    }
    boolean isShared =
        section.points().stream()
            .filter(other -> !section.groupOf(other).equals(section.groupOf(point)))
            .anyMatch(other -> other.mostCommon(Column.SITUATION).equals(given));
    return given + (isShared ? Words.around(" (", section.groupOf(point), ")") : "");
  }

  private static String fromRows(ScenarioRows section, Ranking ranking, Point point) {
    String variant = section.groupOf(point);
    Level level = point.level();
    String inVariant = Words.around(" (", variant, ")");
    if (!point.route().isEmpty()) {
      return besideRoute(section, point);
    }
    if (ranking.measure().equals(MemoryGrowth.MEASURE)) {
      return Words.join(" ", NumberText.exact(level.connections()), variant, "connections");
    }
    List<String> limits = ranking.ranked().stream().map(Point::limit).distinct().toList();
    if (ranking.areAllTheSame() && limits.size() == 1 && !limits.getFirst().isEmpty()) {
      return "a limit on " + limits.getFirst() + inVariant;
    }
    String waiting = Words.around("waiting ", NumberText.exact(level.waitMs()), " ms");
    if (ranking.measure().equals(Measure.CAPACITY)) {
      return "a latency goal" + Words.around(" for requests ", waiting, "") + inVariant;
    }
    boolean isClosedLoop = Double.isNaN(level.rate()) && level.connections() > 1;
    if (level.waitMs() > 0 && isClosedLoop) {
      return NumberText.exact(level.connections()) + " requests " + waiting + " each" + inVariant;
    }
    return section.scenario()
        + (variant.isEmpty() ? Words.around(" at ", level.describe(), "") : inVariant);
  }

  private static String besideRoute(ScenarioRows section, Point point) {
    String route = "the " + point.route() + " route";
    String label =
        Recovery.of(section).stream()
            .map(recovery -> recovery.events().getFirst().text())
            .findFirst()
            .orElse(section.groupOf(point));
    List<String> others =
        Groups.values(section.points(), p -> p.route().equals(point.route()) ? "" : p.route());
    boolean isCpuBound =
        section.points().stream()
            .filter(total -> total.route().isEmpty())
            .allMatch(total -> total.value(Column.SERVER_CPU_PERCENT) >= BUSY_PERCENT);
    String kind =
        isCpuBound && section.has(Column.SERVER_CPU_PERCENT) ? "CPU-heavy" : Words.list(others);
    String cause = label.isEmpty() ? Words.around("", kind, " requests") : '"' + label + '"';
    return cause.isEmpty() ? section.scenario() + ": " + route : cause + " beside " + route;
  }
}
