package dev.threeply.generator.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.results.Sheet;
import java.nio.file.Path;
import java.util.Optional;

/** Checks each value of a column for the place where it will land. No message shows a value. */
final class ColumnCheck {
  private final Path file;
  private final Placeholder use;
  private final int position;

  /** Outside JSON quotes: whether the first value other than null was bare, and its line. */
  private boolean firstIsBare;

  private long firstLine;

  ColumnCheck(Path file, Placeholder use, int position) {
    this.file = file;
    this.use = use;
    this.position = position;
  }

  void check(Sheet.Line line) {
    Optional<String> objection = objection(line);
    if (objection.isPresent()) {
      throw new BadInput(
          "%s, line %d: the value for {%s} %s"
              .formatted(file, line.number(), use.name(), objection.get()));
    }
  }

  private Optional<String> objection(Sheet.Line line) {
    if (position >= line.cells().size()) {
      return Optional.of("is missing, because the row is too short: complete or delete it");
    }
    String value = line.cell(position);
    if (value.contains("\ufffd")) {
      return Optional.of("is not UTF-8: save the file as CSV UTF-8");
    }
    return use.escaping().objection(value).or(() -> changeOfJsonType(value, line.number()));
  }

  /** An "n/a" among numbers would be sent as a string, and a server would refuse that request. */
  private Optional<String> changeOfJsonType(String value, long line) {
    if (use.escaping() != Escaping.JSON_VALUE || value.equals("null")) {
      return Optional.empty();
    }
    byte[] bytes = value.getBytes(UTF_8);
    boolean isBare = JsonLiterals.isBare(bytes, 0, bytes.length);
    if (firstLine == 0) {
      firstLine = line;
      firstIsBare = isBare;
    }
    return isBare == firstIsBare
        ? Optional.empty()
        : Optional.of(
            "is %s, unlike that of line %d: correct one, or put quotes around the placeholder"
                .formatted(isBare ? "a number, true, false or null" : "text or empty", firstLine));
  }
}
