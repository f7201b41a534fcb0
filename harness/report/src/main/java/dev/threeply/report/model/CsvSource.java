package dev.threeply.report.model;

import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.DecimalMark;
import dev.threeply.formats.results.Numbers;
import dev.threeply.formats.results.ResultsReader;
import dev.threeply.formats.results.Row;
import dev.threeply.formats.results.Sheet;
import dev.threeply.report.charts.AbChart;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** A CSV file given to plot or diff, with the lines that pass the filters. */
public final class CsvSource {
  public static final List<Column> LOADS =
      List.of(Column.CONNECTIONS, Column.RATE, Column.WAIT_MS, Column.SECOND);

  public final Sheet sheet;
  public final Numbers numbers;

  private CsvSource(Sheet sheet, Numbers numbers) {
    this.sheet = sheet;
    this.numbers = numbers;
  }

  public static CsvSource read(Path path, Optional<DecimalMark> mark, List<Filter> filters)
      throws IOException {
    Sheet whole = Sheet.read(path);
    if (whole.lines().isEmpty()) {
      throw whole.lacks("rows", "give a CSV with a header and rows beneath it");
    }
    Numbers numbers = new Numbers(whole, mark);
    Predicate<Sheet.Line> passes =
        filters.stream().map(f -> f.on(whole, numbers)).reduce(_ -> true, Predicate::and);
    List<Sheet.Line> lines = whole.lines().stream().filter(passes).toList();
    return new CsvSource(new Sheet(path, whole.separator(), whole.header(), lines), numbers);
  }

  /** The rows of several files. Those that don't name their machine are kept apart by file. */
  public static List<Row> rows(List<CsvSource> sources) {
    List<Row> rows = new ArrayList<>();
    for (CsvSource source : sources) {
      String name = source.nameAmong(sources);
      source
          .rows()
          .forEach(
              row ->
                  rows.add(
                      sources.size() == 1 || row.has(Column.MACHINE)
                          ? row
                          : row.with(Column.MACHINE, "that of " + name)));
    }
    if (rows.isEmpty()) {
      throw new BadInput("no row passes the filters: loosen --where");
    }
    return rows;
  }

  /** Whether ApacheBench wrote this with its -e option. */
  public boolean isFromAb() {
    return sheet.find(AbChart.PERCENTILE).isPresent() && sheet.find(AbChart.MILLIS).isPresent();
  }

  /** The file's name, or its path where another has the same name. */
  public String nameAmong(List<CsvSource> sources) {
    Path name = sheet.path().getFileName();
    boolean isShared =
        sources.stream().filter(s -> Objects.equals(s.sheet.path().getFileName(), name)).count()
            > 1;
    return String.valueOf(isShared ? sheet.path() : name).replaceFirst("(?i)\\.csv$", "");
  }

  public boolean has(Column column) {
    return sheet.find(column.header()).isPresent();
  }

  private List<Row> rows() {
    String remedy = "rename one, or draw your own chart with --x, --y and --series";
    if (!has(Column.ENGINE)) {
      throw sheet.lacks("column 'engine'", remedy);
    }
    if (LOADS.stream().noneMatch(this::has)) {
      throw sheet.lacks("load column (connections, rate or wait_ms)", remedy);
    }
    List<Row> rows = ResultsReader.read(sheet, numbers);
    boolean isMeasured =
        rows.stream()
            .anyMatch(
                row ->
                    row.has(Column.FLAGS)
                        || Measure.ALL.stream().anyMatch(m -> row.has(m.column())));
    if (!rows.isEmpty() && !isMeasured) {
      throw sheet.lacks(
          "measure with values (such as requests_per_second, p99_ms or footprint_mib)", remedy);
    }
    return rows;
  }
}
