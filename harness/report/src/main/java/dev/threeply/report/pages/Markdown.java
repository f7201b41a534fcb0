package dev.threeply.report.pages;

import dev.threeply.report.analysis.Finding;
import dev.threeply.report.model.Words;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report as Markdown, with the charts as linked files. */
public final class Markdown {
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*_\\[\\]<>|#&~$]|^[-+]|(?<=^\\d{1,9})[.)](?= )");

  private final StringBuilder text = new StringBuilder();

  private Markdown() {}

  public static String of(Page page) {
    Markdown markdown = new Markdown();
    markdown.write(page);
    return markdown.text.toString().strip() + "\n";
  }

  private void write(Page page) {
    block("<!-- " + Page.MAKER + " -->");
    block("# threeply report");
    block(plain(page.summary()));
    block("## Findings");
    for (Page.Chapter chapter : page.chapters()) {
      block("### " + plain(Words.join(": ", heading(chapter), chapter.title().question())));
      chapter.answer().forEach(this::finding);
    }
    page.chapters().forEach(this::chapter);
    block("## Settings and machine");
    for (Page.Machine machine : page.machines()) {
      table(machine.settings());
      facts(machine.facts());
    }
    block("## How to read this");
    list(Page.HOW_TO_READ);
  }

  private void chapter(Page.Chapter chapter) {
    block("## " + plain(heading(chapter)));
    block(plain(chapter.title().question()));
    for (Page.Figure figure : chapter.figures()) {
      block("![" + plain(figure.description()) + "](charts/" + figure.name() + ".svg)");
    }
    chapter.more().forEach(this::finding);
    Page.Details details = chapter.details();
    table(details.table());
    list(details.notes());
    facts(Stream.concat(details.flags().stream(), details.facts().stream()).toList());
    if (!details.commands().isEmpty()) {
      block("To run it again:");
      details.commands().forEach(command -> block("    " + command));
    }
  }

  private static String heading(Page.Chapter chapter) {
    return chapter.title().scenario() + Words.around(" (", chapter.title().machine(), ")");
  }

  private void finding(Finding finding) {
    block("**" + plain(finding.lead()) + "**");
    list(finding.details());
  }

  private void facts(List<Page.Fact> facts) {
    list(
        facts.stream().map(fact -> fact.name() + ": " + String.join("; ", fact.values())).toList());
  }

  private void list(List<String> items) {
    block(items.stream().map(item -> "- " + plain(item)).collect(Collectors.joining("\n")));
  }

  private void table(Table table) {
    if (table.rows().isEmpty()) {
      return;
    }
    StringJoiner lines = new StringJoiner("\n");
    lines.add(row(table.headings().stream().map(heading -> plain(heading.text()))));
    lines.add(
        row(table.headings().stream().map(h -> h.kind() == Table.Kind.NUMBER ? "---:" : "---")));
    table.rows().forEach(cells -> lines.add(row(cells.stream().map(Markdown::plain))));
    block(lines.toString());
  }

  private static String row(Stream<String> cells) {
    return cells.collect(Collectors.joining(" | ", "| ", " |"));
  }

  private void block(String block) {
    text.append(Words.around("", block, "\n\n"));
  }

  /** Entities for angle brackets, since not every renderer honours a backslash before them. */
  private static String plain(String text) {
    return MARKUP.matcher(text).replaceAll("\\\\$0").replace("\\<", "&lt;").replace("\\>", "&gt;");
  }
}
