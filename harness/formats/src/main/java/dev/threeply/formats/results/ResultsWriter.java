package dev.threeply.formats.results;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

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
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Saves each row as it is measured. It only ever adds to a file. */
public final class ResultsWriter implements Closeable {
  private final List<Column> columns;

  /** Not a channel, which an interrupt would close just when the last row must be saved. */
  private final FileOutputStream file;

  private ResultsWriter(Path path, List<Column> columns) throws IOException {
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

  /** Adds to a results file under the columns that it has, or starts one. */
  public static ResultsWriter append(Path path) throws IOException {
    makeFolderOf(path);
    if (!Files.exists(path) || Files.size(path) == 0) {
      List<Column> columns = List.of(Column.values());
      Files.writeString(path, line(columns.stream().map(Column::header).toList()), CREATE, APPEND);
      return new ResultsWriter(path, columns);
    }
    List<Column> columns = columnsOf(path);
    endLastLine(path);
    return new ResultsWriter(path, columns);
  }

  /** One write for each row, so that a killed process leaves whole lines. */
  public synchronized void write(Row row) throws IOException {
    Row stamped = row.with(Column.FORMAT, Row.FORMAT);
    file.write(line(columns.stream().map(c -> cell(stamped, c)).toList()).getBytes(UTF_8));
  }

  @Override
  public synchronized void close() throws IOException {
    file.close();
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
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.seek(file.length() - 1);
      if (file.read() != '\n') {
        file.writeBytes("\r\n");
      }
    }
  }
}
