package dev.threeply.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.threeply.compare.scenario.Scenario;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.ResultsReader;
import dev.threeply.formats.results.ResultsWriter;
import dev.threeply.formats.results.Row;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** A run's rows: those from before it was resumed, and each new one as soon as it is measured. */
final class RunResults implements Closeable {
  private static final List<Column> LEVEL =
      List.of(
          Column.SCENARIO,
          Column.VARIANT,
          Column.ENGINE,
          Column.CONNECTIONS,
          Column.RATE,
          Column.WAIT_MS);

  private final List<Row> rows = new ArrayList<>();
  private final ResultsWriter writer;

  RunResults(Path file) throws IOException {
    writer = ResultsWriter.append(file);
    // A run that was stopped at once has a header and nothing more.
    if (Files.readAllLines(file, ISO_8859_1).size() > 1) {
      rows.addAll(ResultsReader.read(file));
    }
  }

  void add(Row row) throws IOException {
    writer.write(row);
    rows.add(row);
  }

  List<Row> all() {
    return List.copyOf(rows);
  }

  List<Row> of(Scenario scenario) {
    return rows.stream().filter(row -> row.text(Column.SCENARIO).equals(scenario.name())).toList();
  }

  static int lastTrial(List<Row> rows) {
    return (int) rows.stream().mapToDouble(r -> r.number(Column.TRIAL).orElse(0)).max().orElse(0);
  }

  /** For the level that this row names: the latest total of each trial. */
  Collection<Row> totalOfEachTrial(Row level) {
    return rows.stream()
        .filter(row -> row.isTotal() && LEVEL.stream().allMatch(c -> same(c, row, level)))
        .collect(Collectors.toMap(row -> row.text(Column.TRIAL), row -> row, (_, later) -> later))
        .values();
  }

  /** A level whose server failed is done too: trying until it passes would hide the failure. */
  boolean isDone(Row level) {
    return totalOfEachTrial(level).stream()
        .anyMatch(row -> same(Column.TRIAL, row, level) && !row.has(Flag.SKIPPED));
  }

  private static boolean same(Column column, Row one, Row other) {
    return one.text(column).equals(other.text(column));
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
