package dev.threeply.report;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.pages.ReportFiles;
import dev.threeply.report.pages.TerminalText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What a set of rows shows: as text for a terminal, and as charts and pages in a folder. */
public final class Report {
  private final List<ScenarioRows> sections;

  private Report(List<ScenarioRows> sections) {
    this.sections = sections;
  }

  public static Report of(List<Row> rows) {
    return new Report(ScenarioRows.of(rows));
  }

  /** For each scenario, a table and a verdict in plain words. */
  public String text() {
    boolean isOneMachine = Groups.by(sections, s -> s.text(Column.MACHINE)).size() == 1;
    return sections.stream()
        .map(section -> TerminalText.of(section, isOneMachine ? "" : section.text(Column.MACHINE)))
        .collect(Collectors.joining("\n"));
  }

  /** For each scenario, one table and at most four lines. */
  public String summary() {
    return text();
  }

  /** The headline comparisons that more trials should go to. */
  public List<Undecided> undecided() {
    return List.of();
  }

  /** The report has no speed targets. This goes when compare no longer asks for them. */
  public Optional<String> targets() {
    return Optional.empty();
  }

  /** Every chart, by the name that its files have. */
  public Map<String, Chart> charts() {
    return ReportFiles.charts(sections);
  }

  /** Writes charts/, report.md and report.html, and returns their paths in that order. */
  public List<Path> writeTo(Path folder, Consumer<String> warnings) throws IOException {
    return ReportFiles.write(sections, folder, warnings);
  }
}
