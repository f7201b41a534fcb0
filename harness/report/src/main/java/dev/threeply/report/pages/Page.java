package dev.threeply.report.pages;

import dev.threeply.report.analysis.Finding;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Picture;
import java.util.List;

/** All that the report says, in the order that it says it, for the HTML and Markdown to show. */
public record Page(String summary, List<Chapter> chapters, List<Machine> machines) {
  public static final String MAKER = Picture.MAKER;

  public static final List<String> HOW_TO_READ =
      List.of(
          "A figure is the median of its trials, and a whisker their range. Throughput counts good responses only.",
          "A ratio is the geometric mean over trials, with a 95% t interval on its logarithm, paired where the engines took turns in the same trials. \"No clear difference\" means that the interval includes 1, not that the two are equal. One trial gives no interval, and reads \"indicative\".",
          "Memory in use is the heap after a full collection plus the resident pages outside it. The kernel's share is left out: about 20 KiB a thread, and socket buffers.",
          "Rows from different machines or settings are never taken together. Flagged rows are drawn hollow, and never left out.");

  /** One scenario on one machine. */
  public record Chapter(
      Title title,
      List<Finding> answer,
      List<Finding> more,
      List<Figure> figures,
      Details details) {}

  /** The machine is named only where the report has several. */
  public record Title(String anchor, String scenario, String machine, String question) {}

  /** A chart, and the name of its files without their ending. */
  public record Figure(String name, Chart chart, Picture picture) {
    public String description() {
      return chart.title() + ": " + chart.subtitle();
    }
  }

  public record Details(
      Table table, List<String> notes, List<Fact> flags, List<Fact> facts, List<String> commands) {}

  public record Fact(String name, List<String> values) {}

  public record Machine(Table settings, List<Fact> facts) {}
}
