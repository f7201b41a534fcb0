package dev.threeply.report.charts;

import dev.threeply.formats.results.Column;
import dev.threeply.report.analysis.Finding;
import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Marker;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.charts.drawing.SeriesStyle;
import dev.threeply.report.model.EngineSetup;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Spread;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The figures of the 2011 talk, shown beside scenarios that ask for them. */
public final class TalkFigures {
  private static final String TALK =
      "Stefan Tilkov, \"Node.js: Asynchronous I/O for Fun and Profit\", QCon London 2011";
  private static final String CREDIT_2011 =
      "2011: one ab run on unknown hardware, from slide 71 of " + TALK + ".";
  private static final String CREDIT_2008 =
      "2008: WebFaction, \"A little holiday present\", as on slides 33 and 34 of "
          + TALK
          + "; model-read from the charts (about 200 req/s and 1 MB either way), hardware unknown.";

  private static final String NODE = "Node.js, 2011";
  private static final double NODE_THROUGHPUT = 1666.72;
  private static final List<Double> NODE_PERCENTILES =
      List.of(50.0, 66.0, 75.0, 80.0, 90.0, 95.0, 98.0, 99.0);
  private static final List<Integer> NODE_MILLIS = List.of(50, 58, 68, 73, 112, 174, 206, 224);
  private static final SeriesStyle NODE_STYLE =
      new SeriesStyle("#8a9099", Marker.CROSS, SeriesStyle.Dash.DASHED);

  private static final List<Double> CONNECTIONS =
      List.of(100.0, 500.0, 1000.0, 2000.0, 3000.0, 4000.0);
  private static final List<Server2008> SERVERS =
      List.of(
          new Server2008(
              "nginx, 2008",
              new SeriesStyle("#555b63", Marker.STAR, SeriesStyle.Dash.DASHED),
              List.of(11_900, 10_900, 9_800, 9_300, 9_200, 9_100),
              List.of(2.5, 2.5, 2.5, 2.5, 2.5, 2.5)),
          new Server2008(
              "Apache, 2008",
              new SeriesStyle("#8a9099", Marker.PENTAGON, SeriesStyle.Dash.DASHED),
              List.of(9_500, 6_500, 5_000, 4_200, 3_300, 2_800),
              List.of(14.0, 18.0, 22.0, 26.0, 32.0, 40.0)));

  private record Server2008(
      String name, SeriesStyle style, List<Integer> throughput, List<Double> megabytes) {
    List<Double> kept() {
      return throughput.stream().map(rate -> 100.0 * rate / throughput.getFirst()).toList();
    }
  }

  private TalkFigures() {}

  public static List<Finding> findings(ScenarioRows section) {
    if (isSlide71(section)) {
      return List.of(
          new Finding(
              "In 2011 the talk's Node.js server did this at 1,667 req/s, with a median of 50 ms and a p99 of 224 ms.",
              List.of(CREDIT_2011, "The machines differ, so this is no ratio between servers.")));
    }
    if (!isSlides33And34(section)) {
      return List.of();
    }
    List<String> details = new ArrayList<>();
    for (List<Point> levels : curves(section)) {
      details.add(
          "Here %s kept %s, from %s to %s."
              .formatted(
                  levels.getFirst().engineSetup().fullName(),
                  NumberText.percent(kept(levels, levels.getLast()) / 100),
                  NumberText.exact(levels.getFirst().level().connections()),
                  levels.getLast().level().describe()));
    }
    details.add(CREDIT_2008);
    return List.of(
        new Finding(
            "In 2008, from 100 to 4,000 connections, nginx kept 76% of its throughput and added no memory; Apache kept 29% and added about 7 KB for each.",
            details));
  }

  /** The chart with 2011's bar or curve added, if the scenario asks for it and there is one. */
  static Chart withThroughput(ScenarioRows section, Chart chart) {
    if (!isSlide71(section)
        || !(chart.plot()
            instanceof Plot.Bars(String label, String unit, List<Plot.Group> groups))) {
      return chart;
    }
    Plot.Bar bar = new Plot.Bar(NODE, NODE_STYLE, Spread.of(NODE_THROUGHPUT), Double.NaN, "");
    return credited(
        chart,
        new Plot.Bars(
            label,
            unit,
            plus(groups, List.of(new Plot.Group("On another machine", List.of(bar))))));
  }

  static Chart withLatency(ScenarioRows section, Chart chart) {
    if (!isSlide71(section) || !(chart.plot() instanceof Plot.Lines lines)) {
      return chart;
    }
    Plot.Series node =
        series(NODE, NODE_STYLE, NODE_PERCENTILES.stream().map(Axis::nines).toList(), NODE_MILLIS);
    return credited(
        chart,
        new Plot.Lines(lines.x(), lines.y(), plus(lines.series(), List.of(node)), List.of()));
  }

  /** The 2008 chart that goes beside today's chart of a measure. */
  static Optional<Chart> beside(ScenarioRows section, Measure measure) {
    boolean isMemory = measure.equals(Measure.MEMORY);
    if (!isSlides33And34(section) || !(isMemory || measure.equals(Measure.THROUGHPUT))) {
      return Optional.empty();
    }
    List<Plot.Series> series = of2008(isMemory ? Server2008::megabytes : Server2008::throughput);
    String title = isMemory ? "Memory in 2008" : "Throughput in 2008";
    String subtitle = "Another machine: compare shapes, not heights";
    return Optional.of(
        new Chart(
            title,
            subtitle,
            CREDIT_2008,
            overConnections(
                isMemory ? "Memory" : "Throughput", isMemory ? "MB" : "req/s", series)));
  }

  /** Today's curves and those of 2008 on one axis, each as a share of its own first value. */
  static Optional<Chart> shapes(ScenarioRows section, Palette palette) {
    List<List<Point>> curves = curves(section);
    if (!isSlides33And34(section) || curves.isEmpty()) {
      return Optional.empty();
    }
    Function<String, SeriesStyle> styles = palette.forLines();
    List<Plot.Series> today = new ArrayList<>();
    for (List<Point> levels : curves) {
      EngineSetup engineSetup = levels.getFirst().engineSetup();
      List<Plot.Dot> dots =
          levels.stream()
              .map(
                  p ->
                      new Plot.Dot(
                          p.level().connections(),
                          Spread.of(kept(levels, p)),
                          String.join(", ", p.flags())))
              .toList();
      today.add(new Plot.Series(engineSetup.fullName(), styles.apply(engineSetup.engine()), dots));
    }
    String caption =
        Captions.brief(section.points(Measure.THROUGHPUT), Measure.THROUGHPUT) + " " + CREDIT_2008;
    Plot plot =
        overConnections(
            "Share of the throughput at the fewest connections",
            "%",
            plus(today, of2008(Server2008::kept)));
    return Optional.of(
        new Chart(
            "Throughput kept, now and in 2008",
            section.scenario() + " · higher is better",
            caption,
            plot));
  }

  private static boolean isSlide71(ScenarioRows section) {
    return section.text(Column.REFERENCE).equalsIgnoreCase("slide-71");
  }

  private static boolean isSlides33And34(ScenarioRows section) {
    return section.text(Column.REFERENCE).equalsIgnoreCase("slides-33-34");
  }

  private static List<List<Point>> curves(ScenarioRows section) {
    List<Point> measured =
        section.points(Measure.THROUGHPUT).stream()
            .filter(point -> point.has(Column.REQUESTS_PER_SECOND) && point.has(Column.CONNECTIONS))
            .toList();
    return Groups.by(measured, Point::engineSetup).values().stream()
        .filter(
            levels -> levels.size() > 1 && levels.getFirst().value(Column.REQUESTS_PER_SECOND) > 0)
        .limit(12)
        .toList();
  }

  private static double kept(List<Point> levels, Point point) {
    return 100
        * point.value(Column.REQUESTS_PER_SECOND)
        / levels.getFirst().value(Column.REQUESTS_PER_SECOND);
  }

  private static List<Plot.Series> of2008(Function<Server2008, List<? extends Number>> values) {
    return SERVERS.stream()
        .map(s -> series(s.name(), s.style(), CONNECTIONS, values.apply(s)))
        .toList();
  }

  private static Plot.Series series(
      String name, SeriesStyle style, List<Double> xs, List<? extends Number> ys) {
    List<Plot.Dot> dots =
        IntStream.range(0, xs.size())
            .mapToObj(i -> new Plot.Dot(xs.get(i), ys.get(i).doubleValue()))
            .toList();
    return new Plot.Series(name, style, dots);
  }

  private static Plot overConnections(String label, String unit, List<Plot.Series> series) {
    return new Plot.Lines(
        new Axis("Connections", "", Axis.Spacing.LINEAR),
        new Axis(label, unit, Axis.Spacing.LINEAR),
        series,
        List.of());
  }

  private static Chart credited(Chart chart, Plot plot) {
    return chart.with(plot, CREDIT_2011);
  }

  private static <T> List<T> plus(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
