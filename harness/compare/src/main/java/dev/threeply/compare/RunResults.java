package dev.threeply.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.threeply.compare.scenario.Scenario;
import dev.threeply.formats.input.BadInput;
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
import java.util.List;
import java.util.Optional;

/** A run's rows: those of an earlier sitting, and each new one as soon as it is measured. */
final class RunResults implements Closeable {
  private static final List<Column> LEVEL =
      List.of(
          Column.SCENARIO,
          Column.VARIANT,
          Column.ENGINE,
          Column.CONNECTIONS,
          Column.RATE,
          Column.WAIT_MS,
          Column.TRIAL);

  private final List<Row> rows = new ArrayList<>();
  private final ResultsWriter writer;

  RunResults(Path file) throws IOException {
    // A run that was stopped at once has a header and nothing more.
    if (Files.exists(file) && Files.readAllLines(file, ISO_8859_1).size() > 1) {
      rows.addAll(ResultsReader.read(file));
    }
    writer = ResultsWriter.append(file);
  }

  void add(Row row) throws IOException {
    writer.write(row);
    rows.add(row);
  }

  /** The total goes last, since it is what marks a level as done. */
  void add(LevelResult measurement) throws IOException {
    for (Row detail : measurement.details()) {
      add(detail);
    }
    add(measurement.total());
  }

  List<Row> all() {
    return List.copyOf(rows);
  }

  List<Row> of(Scenario scenario) {
    return rows.stream().filter(row -> row.text(Column.SCENARIO).equals(scenario.name())).toList();
  }

  /** The latest total for the level that this row names. */
  Optional<Row> total(Row level) {
    return rows.reversed().stream()
        .filter(row -> row.isTotal() && LEVEL.stream().allMatch(c -> same(c, row, level)))
        .findFirst();
  }

  /**
   * A resumed level must be asked what the saved ones were, or they couldn't stand in one table.
   */
  void checkSameLoad(Row level) {
    boolean changed =
        rows.stream()
            .filter(row -> same(Column.SCENARIO, row, level) && same(Column.VARIANT, row, level))
            .anyMatch(
                row -> !same(Column.WORKLOAD, row, level) || !same(Column.PROTOCOL, row, level));
    if (changed) {
      throw new BadInput(
          "the routes of '%s' have changed since this run began: change them back, or start a new run"
              .formatted(level.text(Column.SCENARIO)));
    }
  }

  /** A server's failure is a result too: trying until it goes away would hide it. */
  boolean isDone(Row level) {
    return total(level).filter(r -> !r.has(Flag.INTERRUPTED) && !r.has(Flag.SKIPPED)).isPresent();
  }

  private static boolean same(Column column, Row one, Row other) {
    return one.text(column).equals(other.text(column));
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
