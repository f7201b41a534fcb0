package dev.threeply.report;

import dev.threeply.results.Column;
import dev.threeply.results.Numbers;
import dev.threeply.results.Secrets;
import dev.threeply.results.Sheet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** A line of any CSV, read by the names of its columns. */
record Entry(Source source, File file, Sheet.Line line) {
  /** What the lines of a file share, so that a name is looked up and a text cleaned only once. */
  record File(String name, Map<String, OptionalInt> positions, Map<String, String> texts) {}

  static List<Entry> of(List<Source> sources) {
    List<Entry> entries = new ArrayList<>();
    for (Source source : sources) {
      String name = sources.size() == 1 ? "" : source.nameAmong(sources);
      File file = new File(name, new HashMap<>(), new HashMap<>());
      source.sheet.lines().forEach(line -> entries.add(new Entry(source, file, line)));
    }
    return entries;
  }

  String text(String column) {
    OptionalInt at = find(column);
    return at.isEmpty()
        ? ""
        : file.texts.computeIfAbsent(line.cell(at.getAsInt()), Secrets::redact);
  }

  /** The file stands in for a machine that isn't named, so that files are still kept apart. */
  String text(Column column) {
    String text = text(column.header());
    return text.isEmpty() && column == Column.MACHINE ? file.name : text;
  }

  double number(String column) {
    return source.numbers.at(line, find(column).orElseThrow());
  }

  boolean isName(String column) {
    return !text(column).isEmpty() && !Numbers.isNumber(text(column));
  }

  private OptionalInt find(String column) {
    return file.positions.computeIfAbsent(column, source.sheet::find);
  }
}
