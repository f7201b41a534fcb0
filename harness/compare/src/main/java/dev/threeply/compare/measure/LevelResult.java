package dev.threeply.compare.measure;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The rows of one level.
 *
 * @param details for each route and each second
 */
public record LevelResult(Row total, List<Row> details) {
  /** Flags that speak of the whole window, and so of every part of it. */
  private static final List<Flag> SHARED =
      List.of(
          Flag.NOISY,
          Flag.THROTTLED,
          Flag.UNPINNED,
          Flag.GENERATOR_BOUND,
          Flag.BACKEND_BOUND,
          Flag.NOT_STEADY,
          Flag.BACKLOG_OVERFLOW);

  private static final double QUEUED_MS = 1_000;

  public static LevelResult of(Row total) {
    return new LevelResult(total, List.of());
  }

  /** The total comes last, since it is what marks a saved level as done. */
  public List<Row> rows() {
    return Stream.concat(details.stream(), Stream.of(total)).toList();
  }

  /** Whether requests piled up, so that the server may still hold some after the load has gone. */
  boolean showsOverload() {
    return total.has(Flag.ERRORS)
        || total.has(Flag.RATE_MISSED)
        || total.number(Column.MAX_MS).orElse(0) >= QUEUED_MS;
  }

  public LevelResult withTotal(UnaryOperator<Row> change) {
    return withTotal(change.apply(total));
  }

  LevelResult withTotal(Row changed) {
    List<Flag> shared = SHARED.stream().filter(changed::has).toList();
    return new LevelResult(changed, details.stream().map(row -> flagged(row, shared)).toList());
  }

  static Row flagged(Row row, List<Flag> flags) {
    Row flagged = row;
    for (Flag flag : flags) {
      flagged = flagged.flagged(flag);
    }
    return flagged;
  }

  static Row noted(Row row, String note) {
    String earlier = row.has(Column.NOTE) ? row.text(Column.NOTE) + "; " : "";
    return row.with(Column.NOTE, earlier + note);
  }
}
