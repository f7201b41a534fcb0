package dev.threeply.report.pages;

import dev.threeply.formats.results.Column;
import dev.threeply.report.analysis.Finding;
import dev.threeply.report.analysis.Findings;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;

/** A scenario's table and verdict as plain text. */
public final class TerminalText {
  private static final int WIDTH = 100;

  private TerminalText() {}

  public static String of(ScenarioRows section, String machine) {
    StringBuilder text = new StringBuilder();
    String name = section.scenario() + Words.around(" on ", machine, "");
    text.append(wrapped("", Words.join(": ", name, section.text(Column.QUESTION)))).append('\n');
    if (!section.points().isEmpty()) {
      // Not every terminal has the Greek letter.
      text.append(FigureTables.brief(section).text().replace("µs", "us")).append('\n');
    }
    for (Finding finding : Findings.of(section).all()) {
      text.append(wrapped("", finding.lead().replace("µs", "us")));
      finding.details().forEach(detail -> text.append(wrapped("  - ", detail.replace("µs", "us"))));
    }
    FigureTables.notes(section).forEach(note -> text.append(wrapped("Note: ", note)));
    PageBuilder.flags(section)
        .forEach(
            flag -> text.append(wrapped("Flag ", flag.name() + ": " + flag.values().getFirst())));
    return text.toString();
  }

  public static String wrapped(String prefix, String paragraph) {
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
