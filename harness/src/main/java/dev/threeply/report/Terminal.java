package dev.threeply.report;

import dev.threeply.results.Column;

/** A scenario's table and verdict as plain text. */
final class Terminal {
  private static final int WIDTH = 100;

  private Terminal() {}

  static String of(Section section, String machine) {
    StringBuilder text = new StringBuilder();
    String name = section.scenario() + Words.around(" on ", machine, "");
    text.append(wrapped("", Words.join(": ", name, section.text(Column.QUESTION)))).append('\n');
    if (!section.points().isEmpty()) {
      // Not every terminal has the Greek letter.
      text.append(Tables.brief(section).text().replace("µs", "us")).append('\n');
    }
    for (Finding finding : Verdict.of(section).all()) {
      text.append(wrapped("", finding.lead().replace("µs", "us")));
      finding.details().forEach(detail -> text.append(wrapped("  - ", detail.replace("µs", "us"))));
    }
    Tables.notes(section).forEach(note -> text.append(wrapped("Note: ", note)));
    Pages.flags(section)
        .forEach(
            flag -> text.append(wrapped("Flag ", flag.name() + ": " + flag.values().getFirst())));
    return text.toString();
  }

  static String wrapped(String prefix, String paragraph) {
    StringBuilder text = new StringBuilder(prefix);
    int column = prefix.length();
    for (String word : paragraph.split(" ", -1)) {
      if (column > prefix.length() && column + word.length() >= WIDTH) {
        text.append('\n').append(" ".repeat(prefix.length()));
        column = prefix.length();
      }
      String spaced = column > prefix.length() ? " " + word : word;
      text.append(spaced);
      column += spaced.length();
    }
    return text.append('\n').toString();
  }
}
