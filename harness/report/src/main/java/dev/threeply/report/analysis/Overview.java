package dev.threeply.report.analysis;

import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import java.util.List;

/**
 * The report's first screen: a grid of situations by engine, and which engine to pick when.
 *
 * @param engines the grid's columns
 * @param situations the grid's rows, the most telling first
 * @param advice a few sentences, at most one for each engine
 */
public record Overview(List<String> engines, List<Situation> situations, List<Advice> advice) {
  public enum Rating {
    BEST,
    FINE,
    BAD,
    /** The engine was not measured here, or the trials are too few to rate it. */
    UNRATED
  }

  /** A figure with its unit, such as "750 ms", and a short remark. Either may be empty. */
  public record Cell(String figure, Rating rating, String remark) {}

  /**
   * One row of the grid, with a cell for each engine.
   *
   * @param section the scenario that the row links to
   * @param title the situation in a few words, such as "Slow requests beside a fast route"
   * @param measure what the figures are, such as "p99 latency of the fast route"
   */
  public record Situation(ScenarioRows section, String title, String measure, List<Cell> cells) {}

  /** When to pick one engine and when not to. The text goes after the engine's name. */
  public record Advice(String engine, String text) {}

  public static Overview of(List<ScenarioRows> sections) {
    List<String> engines =
        sections.stream()
            .flatMap(section -> section.byContender().keySet().stream())
            .map(contender -> contender.engine())
            .distinct()
            .limit(3)
            .toList();
    return new Overview(
        engines, sections.stream().limit(10).map(s -> situation(s, engines)).toList(), List.of());
  }

  private static Situation situation(ScenarioRows section, List<String> engines) {
    Measure measure = section.headline();
    var top = Groups.by(ScenarioRows.atTop(section.points(measure)), p -> p.contender().engine());
    List<Cell> cells =
        engines.stream()
            .map(engine -> top.getOrDefault(engine, List.<Point>of()).stream().findFirst())
            .map(point -> point.map(p -> measure.show(p.value(measure.column()))).orElse(""))
            .map(figure -> new Cell(figure, Rating.UNRATED, ""))
            .toList();
    return new Situation(section, section.scenario(), measure.name(), cells);
  }
}
