package dev.threeply.formats.results;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.threeply.formats.input.BadInput;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Saves each row as it is measured. It never changes or removes a whole row. */
public final class ResultsWriter implements Closeable {
  private static final List<Column> ALL_COLUMNS = List.of(Column.values());

  private final Path path;
  private final List<Column> columns;

  /** This is a stream because an interrupt would close a channel before the last row is saved. */
  private final FileOutputStream file;

  private boolean lastWriteFailed;

  private ResultsWriter(Path path, List<Column> columns) throws IOException {
    this.path = path;
    this.columns = columns;
    this.file = new FileOutputStream(path.toFile(), true);
  }

  /** Starts a new file, and refuses one that exists. */
  public static ResultsWriter create(Path path) throws IOException {
    makeFolderOf(path);
    try {
      Files.createFile(path);
    } catch (FileAlreadyExistsException e) {
      throw new BadInput(path + " exists, and results are never overwritten: use another name", e);
    }
    return append(path);
  }

  /**
   * Opens a results file for appending, or starts one. It keeps the file's columns, and removes a
   * last row that was only partly written.
   */
  public static ResultsWriter append(Path path) throws IOException {
    makeFolderOf(path);
    if (!Files.exists(path) || holdsOnlyPartOfTheHeader(path)) {
      Files.writeString(path, header());
      return new ResultsWriter(path, ALL_COLUMNS);
    }
    List<Column> columns = columnsOf(path);
    endLastLine(path);
    return new ResultsWriter(path, columns);
  }

  /** The text of a new file with these rows. */
  public static String csvOf(List<Row> rows) throws IOException {
    var csv = new StringBuilder(header());
    for (Row row : rows) {
      csv.append(line(row, ALL_COLUMNS));
    }
    return csv.toString();
  }

  /** One write for each row, so that a killed process leaves whole lines. */
  public synchronized void write(Row row) throws IOException {
    if (lastWriteFailed) {
      endLastLine(path);
    }
    lastWriteFailed = true;
    file.write(line(row, columns).getBytes(UTF_8));
    lastWriteFailed = false;
  }

  @Override
  public synchronized void close() throws IOException {
    file.close();
  }

  private static String header() throws IOException {
    return line(ALL_COLUMNS.stream().map(Column::header).toList());
  }

  private static boolean holdsOnlyPartOfTheHeader(Path path) throws IOException {
    return Files.size(path) < header().length()
        && header().startsWith(Files.readString(path, ISO_8859_1));
  }

  private static String line(Row row, List<Column> columns) throws IOException {
    Row stamped = row.with(Column.FORMAT, Row.FORMAT);
    return line(columns.stream().map(column -> cell(stamped, column)).toList());
  }

  private static String cell(Row row, Column column) {
    return column.isNumber() ? row.text(column) : Cells.protect(row.text(column));
  }

  private static String line(List<String> cells) throws IOException {
    StringWriter line = new StringWriter();
    try (CsvWriter csv = CsvWriter.builder().build(line)) {
      csv.writeRecord(cells);
    }
    return line.toString();
  }

  private static void makeFolderOf(Path path) throws IOException {
    Path folder = path.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
  }

  private static List<Column> columnsOf(Path path) throws IOException {
    String problem = " is not a results file as threeply wrote it, so nothing is added to it";
    Supplier<BadInput> refusal = () -> new BadInput(path + problem + ": use another name");
    try (Stream<String> lines = Files.lines(path, ISO_8859_1)) {
      String header = lines.findFirst().filter(h -> h.startsWith("format,")).orElseThrow(refusal);
      return Stream.of(header.split(",", -1))
          .map(name -> Column.named(name).orElseThrow(refusal))
          .toList();
    }
  }

  private static void endLastLine(Path path) throws IOException {
    OptionalLong torn = TornRow.start(path);
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.setLength(torn.orElse(file.length()));
      file.seek(file.length() - 1);
      if (file.read() != '\n') {
        file.writeBytes("\r\n");
      }
    }
  }
}
