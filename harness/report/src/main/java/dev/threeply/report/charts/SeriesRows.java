package dev.threeply.report.charts;

import dev.threeply.formats.results.Column;
import dev.threeply.report.model.CsvLine;
import dev.threeply.report.model.CsvSource;
import dev.threeply.report.model.EngineSetup;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The rows of one line in a user's chart, or of one bar in each of its groups.
 *
 * @param styleName the name under which the palette keeps its colour
 */
record SeriesRows(String name, String styleName, List<CsvLine> lines) {
  /** Rows that differ in these never share a line. */
  private static final List<Column> ALWAYS_APART =
      List.of(
          Column.ENGINE,
          Column.SCENARIO,
          Column.VARIANT,
          Column.ROUTE,
          Column.LABEL,
          Column.MACHINE);

  private static final Pattern JMH_SETUP = Pattern.compile("(?i)mode|unit|threads|param:.*");

  /** Splits the rows by the chosen series, then by whatever else would mix unlike rows. */
  static List<SeriesRows> split(List<CsvLine> lines, ChartColumns columns) {
    List<Function<CsvLine, String>> nameParts = new ArrayList<>();
    columns.series().forEach(column -> nameParts.add(line -> labelled(column, line)));
    for (Column column :
        Stream.of(ALWAYS_APART, CsvSource.LOADS, EngineSetup.SETUP)
            .flatMap(List::stream)
            .distinct()
            .toList()) {
      List<Function<CsvLine, String>> known = new ArrayList<>(nameParts);
      if (!ALWAYS_APART.contains(column)) {
        known.add(line -> line.text(columns.x()));
      }
      if (!columns.hasAsX(column.header()) && varies(lines, line -> line.text(column), known)) {
        nameParts.add(
            line -> column.isNumber() ? labelled(column.header(), line) : line.text(column));
      }
    }
    for (String column : jmhSetup(lines.getFirst().source())) {
      if (!columns.hasAsX(column) && varies(lines, line -> line.text(column), nameParts)) {
        nameParts.add(line -> labelled(column, line));
      }
    }
    boolean isOneEngine = Groups.values(lines, line -> line.text(Column.ENGINE)).size() < 2;
    return Groups.by(lines, line -> key(nameParts, line)).entrySet().stream()
        .map(group -> named(group.getKey(), group.getValue(), isOneEngine, columns))
        .toList();
  }

  private static SeriesRows named(
      List<String> parts, List<CsvLine> lines, boolean isOneEngine, ChartColumns columns) {
    String engine = lines.getFirst().text(Column.ENGINE);
    String name = Words.join(", ", parts.toArray(String[]::new));
    if (name.isEmpty()) {
      name = isOneEngine && !engine.isEmpty() ? engine : ChartColumns.label(columns.y());
    }
    return new SeriesRows(name, !isOneEngine && parts.contains(engine) ? engine : name, lines);
  }

  /** In a file from JMH: the columns that say how a benchmark was run, and which it was. */
  private static List<String> jmhSetup(CsvSource source) {
    return ChartColumns.isFromJmh(source)
        ? Stream.concat(
                Stream.of("Benchmark"),
                source.sheet().header().stream().filter(JMH_SETUP.asMatchPredicate()))
            .toList()
        : List.of();
  }

  /** Whether the value differs between rows that agree in all that is known of them. */
  private static boolean varies(
      List<CsvLine> lines, Function<CsvLine, String> value, List<Function<CsvLine, String>> known) {
    if (lines.stream().map(value).distinct().limit(2).count() < 2) {
      return false;
    }
    Map<List<String>, String> first = new HashMap<>();
    return lines.stream()
        .anyMatch(
            line ->
                !first
                    .computeIfAbsent(key(known, line), _ -> value.apply(line))
                    .equals(value.apply(line)));
  }

  private static List<String> key(List<Function<CsvLine, String>> parts, CsvLine line) {
    return parts.stream().map(part -> part.apply(line)).toList();
  }

  /** A bare number would say nothing in a legend, so it gets its column's name. */
  private static String labelled(String column, CsvLine line) {
    return line.isName(column)
        ? line.text(column)
        : Words.around(column + " ", line.text(column), "");
  }
}
