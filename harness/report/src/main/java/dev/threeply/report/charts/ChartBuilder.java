package dev.threeply.report.charts;

import dev.threeply.formats.results.Column;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What all charts of one scenario share: its colours, its names, and the words around a plot. */
record ChartBuilder(ScenarioRows section, Palette palette) {
  /** The most charts of one kind that a scenario gets, when each variant has its own. */
  static final int MOST_PANELS = 8;

  SeriesBuilder series() {
    return new SeriesBuilder(palette, section::nameOf);
  }

  /** The points in the groups within which they are compared, in the order of the file. */
  Stream<List<Point>> byVariant(List<Point> points) {
    List<String> variants = section.texts(Column.VARIANT);
    return Groups.by(points, section::groupOf).entrySet().stream()
        .sorted(Comparator.comparingInt(group -> variants.indexOf(group.getKey())))
        .map(Map.Entry::getValue);
  }

  /** The title is the measure's, followed by the suffix. */
  Chart chart(Measure measure, String suffix, String where, List<Point> points, Plot plot) {
    boolean hasBound =
        plot instanceof Plot.Bars bars
            && bars.groups().stream().flatMap(g -> g.bars().stream()).anyMatch(b -> b.bound() > 0);
    String caption =
        Words.join(
            " ",
            hasBound ? "Dotted: the bound in theory." : "",
            Captions.of(points, measure),
            plot instanceof Plot.Bars ? Captions.unmeasured(points, measure) : "");
    return new Chart(measure.title() + suffix, subtitle(measure, where), caption, plot);
  }

  String subtitle(Measure measure, String where) {
    String better = measure.higherIsBetter() ? "higher is better" : "lower is better";
    return Words.join(" · ", section.scenario(), where, better);
  }

  /** In a search for capacity, the other figures come from a different rate for each engine. */
  String capacityRemark() {
    return section.headline().equals(Measure.CAPACITY) ? "each at its own capacity" : "";
  }

  /** A chart of nothing but zeros and gaps would be blank. */
  static boolean hasFigures(List<Point> points, Measure measure) {
    return points.stream().anyMatch(point -> Math.abs(point.spread(measure.column()).high()) > 0);
  }
}
