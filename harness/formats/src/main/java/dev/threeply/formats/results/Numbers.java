package dev.threeply.formats.results;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a sheet's numbers in the notation that the sheet itself shows, and never guesses one. */
public final class Numbers {
  private static final Set<String> NOT_MEASURED =
      Set.of("", "-", "\u2013", "\u2014", "na", "n/a", "#n/a", "nan", "null", "none");

  private final Sheet sheet;
  private final List<DecimalMark> marks;
  private final Map<String, Double> known = new HashMap<>();

  /** Uses the stated decimal mark, or else the one that the sheet's cells show. */
  public Numbers(Sheet sheet, Optional<DecimalMark> stated) {
    this.sheet = sheet;
    this.marks = stated.map(List::of).orElseGet(() -> marksThatFit(sheet));
  }

  /** The number in a cell, or NaN where nothing was measured. */
  public double at(Sheet.Line line, int column) {
    return known.computeIfAbsent(line.cell(column), _ -> read(line, column));
  }

  /** Whether a cell holds a number in any notation. */
  public static boolean isNumber(String cell) {
    return !Double.isNaN(DecimalMark.POINT.read(cell))
        || !Double.isNaN(DecimalMark.COMMA.read(cell));
  }

  private double read(Sheet.Line line, int column) {
    String cell = line.cell(column);
    if (NOT_MEASURED.contains(cell.toLowerCase(Locale.ROOT))) {
      return Double.NaN;
    }
    List<Double> readings =
        marks.stream().map(mark -> mark.read(cell)).filter(Double::isFinite).distinct().toList();
    if (readings.size() == 1) {
      return readings.getFirst();
    }
    String problem =
        readings.isEmpty()
            ? "is not a number: correct it, or leave the cell empty"
            : "could be %s or %s: say which with --decimal point or --decimal comma"
                .formatted(plain(readings.getFirst()), plain(readings.getLast()));
    throw sheet.refusal(line, column, problem);
  }

  private static String plain(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  /** A cell such as 0,5 or 12.25 can be read in one way only, which settles the whole sheet. */
  private static List<DecimalMark> marksThatFit(Sheet sheet) {
    int[] columns =
        IntStream.range(0, sheet.header().size()).filter(i -> mayHoldNumbers(sheet, i)).toArray();
    List<DecimalMark> shown =
        sheet.lines().stream()
            .flatMap(line -> IntStream.of(columns).mapToObj(line::cell))
            .filter(cell -> cell.contains(".") || cell.contains(","))
            .distinct()
            .flatMap(Numbers::onlyMark)
            .distinct()
            .toList();
    if (shown.size() == 1) {
      return shown;
    }
    // In a comma-separated file a point is decimal, unless some cell shows otherwise.
    return shown.isEmpty() && sheet.separator() == ',' && !hasCommaInNumber(sheet, columns)
        ? List.of(DecimalMark.POINT)
        : List.of(DecimalMark.values());
  }

  private static boolean hasCommaInNumber(Sheet sheet, int[] columns) {
    return sheet.lines().stream()
        .flatMap(line -> IntStream.of(columns).mapToObj(line::cell))
        .anyMatch(cell -> cell.contains(",") && isNumber(cell));
  }

  /** A version such as 25.0 says nothing of how the numbers are written. */
  private static boolean mayHoldNumbers(Sheet sheet, int column) {
    return Column.named(Sheet.key(sheet.header().get(column))).map(Column::isNumber).orElse(true);
  }

  private static Stream<DecimalMark> onlyMark(String cell) {
    List<DecimalMark> fitting =
        Stream.of(DecimalMark.values()).filter(mark -> !Double.isNaN(mark.read(cell))).toList();
    return fitting.size() == 1 ? fitting.stream() : Stream.empty();
  }
}
