package dev.threeply.report;

import dev.threeply.results.Column;
import dev.threeply.results.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What a set of rows shows. */
public final class Report {
  private final List<Row> rows;

  private Report(List<Row> rows) {
    this.rows = List.copyOf(rows);
  }

  public static Report of(List<Row> rows) {
    return new Report(rows);
  }

  /** A table for the terminal. */
  public String text() {
    return rows.stream()
        .filter(Row::isTotal)
        .map(row -> row.text(Column.ENGINE) + " " + row.text(Column.REQUESTS_PER_SECOND) + "\n")
        .collect(Collectors.joining());
  }

  /** Writes the report into a folder, and returns the paths written. */
  public List<Path> writeTo(Path folder, Consumer<String> warnings) throws IOException {
    warnings.accept("charts are not drawn yet");
    return List.of(Files.writeString(folder.resolve("report.md"), text()));
  }
}
