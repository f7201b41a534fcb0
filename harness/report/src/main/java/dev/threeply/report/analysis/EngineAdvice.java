package dev.threeply.report.analysis;

import dev.threeply.report.analysis.Overview.Advice;
import dev.threeply.report.analysis.Overview.Rating;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Words;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Sums up each column of the grid: where to pick the engine, and where it loses. */
final class EngineAdvice {
  private static final int MOST_NAMED = 2;
  private static final double WIDE_GAP = 10;

  private EngineAdvice() {}

  static List<Advice> of(Grid grid) {
    return grid.engines().stream()
        .map(engine -> new Advice(engine, text(grid.rows(), engine)))
        .filter(advice -> !advice.text().isEmpty())
        .toList();
  }

  private static String text(List<GridRow> rows, String engine) {
    List<GridRow> good =
        oneForEachRivalFirst(
            rows.stream()
                .filter(
                    row ->
                        row.rating(engine) == Rating.BEST
                            || (row.rating(engine) == Rating.FINE
                                && !row.rated(Rating.BAD).isEmpty()))
                .sorted(Comparator.comparing(row -> row.rating(engine)))
                .toList());
    List<GridRow> bad = Grid.rated(rows, engine, Rating.BAD).toList();
    String pick = Words.around("Pick it for: ", titles(good), ".");
    String loses = Words.around("It loses at: ", titles(bad), ".");
    boolean isAlwaysFine =
        !rows.isEmpty() && rows.stream().noneMatch(row -> row.rating(engine) == Rating.UNRATED);
    boolean othersDiffer = rows.stream().anyMatch(row -> !row.rated(Rating.BAD).isEmpty());
    return Words.join(
        " ",
        pick,
        loses.isEmpty() && isAlwaysFine && othersDiffer ? "It was never far behind." : loses);
  }

  /** An engine's case is clearest from one situation for each rival that is far behind it. */
  private static List<GridRow> oneForEachRivalFirst(List<GridRow> rows) {
    List<GridRow> wide = rows.stream().filter(row -> row.gap() >= WIDE_GAP).toList();
    Stream<GridRow> firsts =
        Groups.by(wide, row -> row.rated(Rating.BAD)).values().stream().map(List::getFirst);
    return Stream.concat(firsts, rows.stream()).distinct().toList();
  }

  private static String titles(List<GridRow> rows) {
    List<String> titles = rows.stream().limit(MOST_NAMED).map(GridRow::title).toList();
    return String.join("; ", titles)
        + (rows.size() > MOST_NAMED ? "; and " + (rows.size() - MOST_NAMED) + " more" : "");
  }
}
