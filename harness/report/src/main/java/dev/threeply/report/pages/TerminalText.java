package dev.threeply.report.pages;

import dev.threeply.formats.results.Column;
import dev.threeply.report.analysis.Finding;
import dev.threeply.report.analysis.Findings;
import dev.threeply.report.analysis.ServiceAnswer;
import dev.threeply.report.charts.TalkFigures;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.List;

/** A scenario's table and findings as plain text. */
public final class TerminalText {
  private TerminalText() {}

  /** The question, one table, and the answer in at most four lines. */
  public static String brief(ScenarioRows section, String machine) {
    String answer = Findings.of(section).headline().lead();
    List<String> lines = Words.wrapped(answer, Findings.LINE_WIDTH);
    // Long names or warnings make longer lines, so that nothing is cut off.
    for (int width = Findings.LINE_WIDTH; lines.size() > Findings.MOST_LINES; width += width / 20) {
      lines = Words.wrapped(answer, width);
    }
    return plain(opening(section, machine) + String.join("\n", lines) + "\n");
  }

  /** Whether to switch, and then a paragraph for each setting. */
  public static String of(ServiceAnswer answer) {
    StringBuilder text = new StringBuilder(wrapped("", answer.decision() + ". " + answer.reason()));
    answer.settings().forEach(setting -> text.append(wrapped("  - ", setting.sentence())));
    return text + wrapped("", answer.conditions());
  }

  /** The same, with every finding, ratio, note and flag. */
  public static String full(ScenarioRows section, String machine) {
    StringBuilder text = new StringBuilder(opening(section, machine));
    List<Finding> findings = new ArrayList<>(Findings.of(section).all());
    findings.addAll(TalkFigures.findings(section));
    for (Finding finding : findings) {
      text.append(wrapped("", finding.lead()));
      finding.details().forEach(detail -> text.append(wrapped("  - ", detail)));
    }
    FigureTables.notes(section).forEach(note -> text.append(wrapped("Note: ", note)));
    PageBuilder.flags(section)
        .forEach(
            flag -> text.append(wrapped("Flag ", flag.name() + ": " + flag.values().getFirst())));
    return plain(text.toString());
  }

  /** The paragraph after a prefix, with its further lines indented as far. */
  static String wrapped(String prefix, String paragraph) {
    List<String> lines = Words.wrapped(paragraph, Findings.LINE_WIDTH - prefix.length());
    return prefix + String.join("\n" + " ".repeat(prefix.length()), lines) + "\n";
  }

  /** Not every terminal has the Greek letter. */
  static String plain(String text) {
    return text.replace("µs", "us");
  }

  private static String opening(ScenarioRows section, String machine) {
    String name = section.scenario() + Words.around(" on ", machine, "");
    String heading = wrapped("", Words.join(": ", name, section.text(Column.QUESTION))) + "\n";
    return section.points().isEmpty()
        ? heading
        : heading + FigureTables.brief(section).text() + "\n";
  }
}
