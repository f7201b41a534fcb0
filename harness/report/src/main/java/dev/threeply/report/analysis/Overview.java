package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.List;

/**
 * The report's first screen: a grid of situations by engine, and which engine to pick when.
 *
 * @param engines the grid's columns
 * @param situations the grid's rows, the largest gap first
 * @param advice at most one for each engine
 * @param note how many cores the server had and what the grid leaves out, or nothing
 */
public record Overview(
    List<String> engines, List<Situation> situations, List<Advice> advice, String note) {
  public static final String LEGEND =
      "Best: shown to lead. Bad: failed, or at least twice as bad as another. Undecided: measured twice as bad, but not proven. Fine: none of these. No mark: no figure.";

  private static final String FAST_ROUTE =
      "The fast route: quick requests sent beside the others, to see whether they are held up.";

  private static final int CORES_TO_TRY = 4;

  /** The load generator and the backend need as many cores again as the server. */
  private static final int CORES_NEEDED = 2 * CORES_TO_TRY;

  public enum Rating {
    BEST,
    FINE,
    BAD,
    /** The figure is far behind another, but the trials do not prove it. */
    UNDECIDED,
    /** The engine has no figure to compare here. */
    UNRATED
  }

  /** A figure with its unit, such as "750 ms", and a short remark. Either may be empty. */
  public record Cell(String figure, Rating rating, String remark) {}

  /**
   * One row of the grid, with a cell for each engine.
   *
   * @param section the scenario that the row links to
   * @param title the situation in a few words, such as "Slow requests beside the fast route"
   * @param measure what the figures are, such as "the fast route's p99 latency"
   */
  public record Situation(ScenarioRows section, String title, String measure, List<Cell> cells) {}

  /** When to pick one engine and when not to. The text goes after the engine's name. */
  public record Advice(String engine, String text) {}

  public static Overview of(List<ScenarioRows> sections) {
    Grid grid = Grid.of(sections.stream().map(ScenarioRankings::of).toList());
    return new Overview(
        grid.engines(),
        grid.rows().stream().map(GridRow::situation).toList(),
        EngineAdvice.of(grid),
        note(grid, sections));
  }

  private static String note(Grid grid, List<ScenarioRows> all) {
    List<ScenarioRows> shown = grid.rows().stream().map(GridRow::section).distinct().toList();
    if (shown.isEmpty()) {
      return "";
    }
    List<String> cores =
        shown.stream().flatMap(s -> s.texts(Column.SERVER_CORES).stream()).distinct().toList();
    boolean hasSeveralMachines = Groups.by(all, s -> s.text(Column.MACHINE)).size() > 1;
    return Words.join(
        " ",
        shown.stream().anyMatch(s -> s.text(Column.HEADLINE_ROUTE).equals("fast"))
            ? FAST_ROUTE
            : "",
        Headline.cores(shown),
        moreCores(shown, cores),
        grid.rows().stream().anyMatch(GridRow::hasOneTrial)
            ? "One trial names no winner, and marks only very large gaps: run three or more."
            : "",
        hasSeveralMachines ? "The grid is of " + shown.getFirst().text(Column.MACHINE) + "." : "",
        Words.around("Further down only: ", Words.list(grid.leftOut()), "."));
  }

  private static String moreCores(List<ScenarioRows> shown, List<String> cores) {
    ScenarioRows first = shown.getFirst();
    boolean isLarger =
        first.rows().stream()
            .anyMatch(r -> r.number(Column.MACHINE_CORES).orElse(0) >= CORES_NEEDED);
    if (!isLarger || cores.isEmpty() || !List.of("1", "2", "3").containsAll(cores)) {
      return "";
    }
    List<String> commands = shown.stream().map(s -> s.text(Column.COMMAND)).distinct().toList();
    String command =
        commands.size() == 1 && !commands.getFirst().isEmpty()
            ? commands.getFirst().replaceAll(" --server-cores[ =]\\S+", "")
            : "threeply compare " + String.join(" ", Groups.values(shown, ScenarioRows::scenario));
    return "To give it four: %s --server-cores %d".formatted(command, CORES_TO_TRY);
  }
}
