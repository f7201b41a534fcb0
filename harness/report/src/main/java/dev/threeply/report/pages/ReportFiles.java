package dev.threeply.report.pages;

import dev.threeply.report.analysis.FindingsJson;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.model.SavedProfile;
import dev.threeply.report.model.ScenarioRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report as files in a folder. */
public final class ReportFiles {
  private ReportFiles() {}

  /**
   * Writes charts/, findings.json, report.md and report.html, and returns their paths in that
   * order.
   */
  public static List<Path> write(
      List<ScenarioRows> sections,
      List<SavedProfile.Found> profiles,
      Path folder,
      Consumer<String> warnings)
      throws IOException {
    if (sections.size() > PageBuilder.MOST_IN_FULL) {
      warnings.accept(
          "%d scenarios and machines: the report shows up to %d, with one chart each. Pick fewer with plot's --where"
              .formatted(sections.size(), PageBuilder.MOST_SECTIONS));
    }
    Page page = PageBuilder.of(sections, ProfileSection.of(sections, profiles, folder));
    OutputFolder files = new OutputFolder(folder);
    figures(page).forEach(figure -> files.addChart(figure.name(), figure.chart().draw()));
    files.add("findings.json", FindingsJson.of(sections));
    files.add("report.md", Markdown.of(page));
    files.add("report.html", html(page));
    return files.write(warnings);
  }

  /** The page alone, which needs no other file. */
  public static String html(List<ScenarioRows> sections) {
    return html(PageBuilder.of(sections));
  }

  private static String html(Page page) {
    return Templates.html("report/report.jte", page);
  }

  /** Every chart of the report, by the name that its files have. */
  public static Map<String, Chart> charts(List<ScenarioRows> sections) {
    return figures(PageBuilder.of(sections))
        .collect(Collectors.toMap(Page.Figure::name, Page.Figure::chart));
  }

  private static Stream<Page.Figure> figures(Page page) {
    return page.chapters().stream().flatMap(chapter -> chapter.figures().stream());
  }
}
