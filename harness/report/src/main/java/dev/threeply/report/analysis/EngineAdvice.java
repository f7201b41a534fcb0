package dev.threeply.report.analysis;

import dev.threeply.report.analysis.Overview.Advice;
import dev.threeply.report.analysis.Overview.Rating;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sums up each column of the grid in a few sentences: when to pick the engine, and where it loses.
 */
final class EngineAdvice {
  private static final int MOST_EXAMPLES = 2;

  /** Against the same rival, a gap this wide makes a better example than one against another. */
  private static final double WIDE_GAP = 10;

  private EngineAdvice() {}

  static List<Advice> of(Grid grid) {
    // A title that quotes a scenario's own label says less to a newcomer, so it comes later.
    List<GridRow> rows =
        grid.rows().stream().sorted(Comparator.comparing(r -> r.title().startsWith("\""))).toList();
    return grid.engines().stream()
        .map(
            engine ->
                new Advice(
                    engine,
                    Words.join(
                        " ", pick(rows, engine), loses(rows, engine), mayLose(rows, engine))))
        .filter(advice -> !advice.text().isEmpty())
        .toList();
  }

  /** Where it is the only best, and then where it holds up and a rival does not. */
  private static String pick(List<GridRow> rows, String engine) {
    List<GridRow> won = rows.stream().filter(row -> isOnlyBest(row, engine)).toList();
    List<GridRow> holds =
        rows.stream()
            .filter(row -> row.rating(engine) == Rating.BEST || row.rating(engine) == Rating.FINE)
            .filter(row -> !won.contains(row) && !row.beatenBy(engine).isEmpty())
            .toList();
    List<GridRow> wide = holds.stream().filter(row -> row.gap() >= WIDE_GAP).toList();
    List<GridRow> examples =
        Stream.of(
                won.stream().limit(1),
                oneOfEach(wide, r -> r.beatenBy(engine)),
                wide.stream(),
                won.stream(),
                holds.stream())
            .flatMap(Function.identity())
            .distinct()
            .limit(MOST_EXAMPLES)
            .toList();
    if (examples.stream().anyMatch(GridRow::hasOneTrial)) {
      // One trial names no winner, so this only says what happened.
      return "In one trial it held up " + titles("with ", examples) + ".";
    }
    List<String> clauses = new ArrayList<>();
    Groups.by(examples, row -> won.contains(row) ? "" : Words.list(row.beatenBy(engine)))
        .forEach(
            (rivals, same) ->
                clauses.add(Words.around("over ", rivals, " ") + titles("for ", same)));
    return Words.around("Pick it ", String.join(", and ", clauses), ".");
  }

  private static String loses(List<GridRow> rows, String engine) {
    List<GridRow> bad = Grid.rated(rows, engine, Rating.BAD).toList();
    if (bad.isEmpty()) {
      boolean isAlwaysRated =
          rows.stream()
              .map(row -> row.rating(engine))
              .allMatch(r -> r == Rating.BEST || r == Rating.FINE);
      boolean othersLose = rows.stream().anyMatch(row -> !row.rated(Rating.BAD).isEmpty());
      return isAlwaysRated && othersLose && rows.stream().noneMatch(GridRow::hasOneTrial)
          ? "It was never far behind."
          : "";
    }
    List<GridRow> examples =
        Stream.concat(oneOfEach(bad, GridRow::measure), bad.stream())
            .distinct()
            .limit(MOST_EXAMPLES)
            .toList();
    if (examples.stream().anyMatch(GridRow::hasOneTrial)) {
      return "In one trial it fell behind " + titles("with ", examples) + ".";
    }
    List<GridRow> plain =
        examples.stream()
            .filter(row -> row.farBehind(engine).isEmpty() || row.aheadOf(engine).isEmpty())
            .toList();
    return Stream.concat(
            plain.isEmpty()
                ? Stream.empty()
                : Stream.of("It loses " + titles("with ", plain) + "."),
            examples.stream().filter(row -> !plain.contains(row)).map(row -> between(row, engine)))
        .collect(Collectors.joining(" "));
  }

  /** To call this a plain loss would hide that the engine is far better than another. */
  private static String between(GridRow row, String engine) {
    return "With %s, it loses to %s but measured far better than %s."
        .formatted(
            inSentence(row.title()),
            Words.list(row.aheadOf(engine)),
            Words.list(row.farBehind(engine)));
  }

  /** A wide gap that several trials measured but did not prove, where no engine was far worse. */
  private static String mayLose(List<GridRow> rows, String engine) {
    return Grid.rated(rows, engine, Rating.UNDECIDED)
        .filter(row -> !row.hasOneTrial() && !row.shortfall(engine).isEmpty())
        .filter(row -> row.farBehind(engine).isEmpty())
        .findFirst()
        .map(
            row ->
                "It measured %s with %s, though that is not proven."
                    .formatted(row.shortfall(engine), inSentence(row.title())))
        .orElse("");
  }

  private static boolean isOnlyBest(GridRow row, String engine) {
    return row.rated(Rating.BEST).equals(List.of(engine));
  }

  private static Stream<GridRow> oneOfEach(List<GridRow> rows, Function<GridRow, ?> kind) {
    return Groups.by(rows, kind).values().stream().map(List::getFirst);
  }

  private static String titles(String preposition, List<GridRow> rows) {
    return String.join(
        ", and ", rows.stream().map(r -> preposition + inSentence(r.title())).toList());
  }

  /** Lowers the first letter, unless it begins a word in capitals such as "CPU". */
  private static String inSentence(String title) {
    return title.matches("\\p{Lu}\\P{Lu}.*")
        ? title.substring(0, 1).toLowerCase(Locale.ROOT) + title.substring(1)
        : title;
  }
}
