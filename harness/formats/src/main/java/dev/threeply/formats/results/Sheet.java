package dev.threeply.formats.results;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.threeply.formats.input.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The cells of a CSV file with any columns, however a spreadsheet saved it. */
public record Sheet(Path path, char separator, List<String> header, List<Line> lines) {
  private static final long MOST_BYTES = 1L << 30;
  private static final int MOST_LINES = 2_000_000;

  /** How far down the header is looked for. */
  private static final int TOP_LINES = 30;

  private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** A line of the file, by its number there. */
  public record Line(long number, List<String> cells) {
    public String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }

    private long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
  }

  public static Sheet read(Path path) throws IOException {
    if (!Files.isRegularFile(path)) {
      throw new BadInput(path + " is not a file: give the path of a CSV, such as results.csv");
    }
    if (Files.size(path) > MOST_BYTES) {
      throw new BadInput(path + " is larger than 1 GiB: split it");
    }
    char separator = separatorOf(path);
    try {
      return beneathHeader(path, separator, linesOf(path, separator, MOST_LINES + 1));
    } catch (CsvParseException e) {
      throw new BadInput(path + " is not valid CSV (" + e.getMessage() + "): check its quotes", e);
    }
  }

  /** A column's name as it is compared: "Requests per second" is requests_per_second. */
  public static String key(String name) {
    String words = NOT_A_WORD.matcher(name.toLowerCase(Locale.ROOT)).replaceAll(" ");
    return words.strip().replace(' ', '_');
  }

  /** The position of a column, if there is one of that name. */
  public OptionalInt find(String name) {
    String key = key(name);
    int[] found =
        IntStream.range(0, header.size()).filter(i -> key(header.get(i)).equals(key)).toArray();
    if (found.length > 1) {
      throw new BadInput(path + " has more than one column '" + name + "': rename or delete one");
    }
    return IntStream.of(found).findFirst();
  }

  /** A refusal that lists the columns that there are. */
  public BadInput lacks(String what, String remedy) {
    String found = Row.clean(String.join(", ", header));
    return new BadInput(
        "%s has no %s (its columns are: %.1500s): %s".formatted(path, what, found, remedy));
  }

  /** The separator that cuts the top lines into the most columns, line after line. */
  private static char separatorOf(Path path) throws IOException {
    char best = ',';
    long bestScore = 0;
    for (char candidate : new char[] {'\t', ';', '|', ','}) {
      long score = regularity(path, candidate);
      if (score > bestScore) {
        best = candidate;
        bestScore = score;
      }
    }
    return best;
  }

  private static long regularity(Path path, char separator) throws IOException {
    try {
      List<Line> top = linesOf(path, separator, TOP_LINES);
      if (top.isEmpty()) {
        return 0;
      }
      Line header = headerAmong(top);
      int width = header.cells().size();
      return (header.filled() - 1) * top.stream().filter(l -> l.cells().size() == width).count()
          + knownNames(header) * TOP_LINES;
    } catch (CsvParseException _) {
      return 0;
    }
  }

  /**
   * The line with our columns' names; or else one that has no numbers, as data has, and is as wide
   * as the next, which a title isn't; or else the first with the most names.
   */
  private static Line headerAmong(List<Line> lines) {
    Comparator<Integer> likelihood =
        Comparator.<Integer>comparingLong(i -> knownNames(lines.get(i)) / 2)
            .thenComparing(i -> i + 1 < lines.size() && heads(lines.get(i), lines.get(i + 1)))
            .thenComparingLong(i -> names(lines.get(i)))
            .thenComparingInt(i -> -i);
    return lines.get(
        IntStream.range(0, Math.min(TOP_LINES, lines.size()))
            .boxed()
            .max(likelihood)
            .orElseThrow());
  }

  private static boolean heads(Line line, Line next) {
    return line.filled() > 1
        && line.cells().size() == next.cells().size()
        && line.cells().stream().noneMatch(Numbers::isNumber);
  }

  private static long knownNames(Line line) {
    return line.cells().stream().filter(cell -> Column.named(key(cell)).isPresent()).count();
  }

  private static long names(Line line) {
    return line.cells().stream().filter(c -> c.chars().anyMatch(Character::isLetter)).count();
  }

  private static Sheet beneathHeader(Path path, char separator, List<Line> all) {
    if (all.size() > MOST_LINES) {
      throw new BadInput(path + " has more than 2,000,000 rows: split it");
    }
    if (all.isEmpty() || all.getFirst().cell(0).contains("\0")) {
      throw new BadInput(path + " is empty, or not text: save a header and rows as CSV UTF-8");
    }
    Line header = headerAmong(all);
    List<Line> lines =
        all.stream()
            .filter(line -> line.number() > header.number() && !line.cells().equals(header.cells()))
            .toList();
    lines.forEach(line -> checkWidth(path, header, line));
    return new Sheet(path, separator, header.cells(), lines);
  }

  private static void checkWidth(Path path, Line header, Line line) {
    if (line.cells().stream().skip(header.cells().size()).anyMatch(cell -> !cell.isEmpty())) {
      throw new BadInput(
          "%s, line %d has %d cells, and the header has %d: quote cells that hold the separator"
              .formatted(path, line.number(), line.cells().size(), header.cells().size()));
    }
  }

  private static List<Line> linesOf(Path path, char separator, int most) throws IOException {
    // Most cells repeat the one above them, and sharing those keeps a large file small in memory.
    Map<String, String> seen = new HashMap<>();
    try (CsvReader<CsvRecord> csv =
        CsvReader.builder()
            .fieldSeparator(separator)
            .detectBomHeader(true)
            .trimWhitespacesAroundQuotes(true)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .ofCsvRecord(path)) {
      return csv.stream()
          .map(record -> line(record, seen))
          .filter(line -> line.filled() > 0)
          .limit(most)
          .toList();
    }
  }

  private static Line line(CsvRecord record, Map<String, String> seen) {
    List<String> cells =
        record.getFields().stream().map(cell -> seen.computeIfAbsent(cell, Sheet::tidy)).toList();
    return new Line(record.getStartingLineNumber(), cells);
  }

  private static String tidy(String cell) {
    return Cells.restore(cell.replace('\u00a0', ' ').strip());
  }
}
