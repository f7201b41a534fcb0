package dev.threeply.workshop.slides;

import dev.threeply.formats.input.BadInput;
import dev.threeply.hosting.Installation;
import dev.threeply.report.Report;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Picture;
import dev.threeply.report.model.CsvSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The charts that a deck can show: those of the room's run, or else of the reference run. */
public final class DeckCharts {
  /** In points. The slide enlarges the chart, and its lettering with it. */
  private static final int WIDTH = 720;

  private static final int HEIGHT = 320;

  /** A chart without its titles, and the line that says what it shows and where it is from. */
  record CaptionedChart(Picture picture, String origin) {}

  private final Map<String, Chart> own;
  private final Map<String, Chart> reference;
  private final boolean hasOwn;
  private final Consumer<String> notes;

  private DeckCharts(Optional<Path> results, Consumer<String> notes) throws IOException {
    this.own = results.isPresent() ? charts(results.get(), notes) : Map.of();
    this.reference = charts(Installation.home().resolve("results/reference/results.csv"), notes);
    this.hasOwn = results.isPresent();
    this.notes = notes;
  }

  public static DeckCharts of(Optional<Path> results, Consumer<String> notes) throws IOException {
    return new DeckCharts(results, notes);
  }

  private static Map<String, Chart> charts(Path csv, Consumer<String> notes) throws IOException {
    return Report.of(
            CsvSource.rows(List.of(CsvSource.read(csv, Optional.empty(), List.of(), notes))))
        .charts();
  }

  /** By the name of its files in a report's charts folder. */
  CaptionedChart chart(String name) {
    Chart chart = own.getOrDefault(name, reference.get(name));
    if (chart == null) {
      throw new BadInput(
          "no run has a chart '" + name + "': take a name from results/reference/charts");
    }
    if (hasOwn && !own.containsKey(name)) {
      notes.accept("Your results have no " + name + ", so that slide shows the reference run.");
    }
    String run = own.containsKey(name) ? "Our run" : "Reference run";
    Picture picture = new Chart("", "", "", chart.plot()).draw(WIDTH, HEIGHT);
    return new CaptionedChart(
        picture,
        "%s · %s. %s's report: %s"
            .formatted(chart.title(), chart.subtitle(), run, chart.caption()));
  }
}
