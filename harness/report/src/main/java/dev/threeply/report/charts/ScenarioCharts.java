package dev.threeply.report.charts;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.report.analysis.Crossover;
import dev.threeply.report.analysis.MemoryGrowth;
import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.model.Contender;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Level.Dimension;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.TimeSeries;
import dev.threeply.report.model.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Chooses a scenario's charts from the shape of its rows. The first answers its question. */
public final class ScenarioCharts {
  private static final int MOST_PANELS = 8;

  private final ScenarioRows section;
  private final Palette palette;
  private final SeriesBuilder plots;

  public ScenarioCharts(ScenarioRows section, Palette palette) {
    this.section = section;
    this.palette = palette;
    this.plots = new SeriesBuilder(palette, section::nameOf);
  }

  /** Lazy, so that a caller who takes only the first doesn't pay for the rest. */
  public Stream<Chart> all() {
    return Stream.<Supplier<Stream<Chart>>>of(
            this::maps,
            () -> section.isAboutMemory() ? growth() : Stream.empty(),
            () -> overTime(TimeSeries::tellsAStory),
            () -> measures().flatMap(this::of),
            () -> TalkFigures.shapes(section, palette).stream(),
            () -> section.isAboutMemory() ? Stream.empty() : growth(),
            this::probes,
            this::routes,
            this::percentiles,
            () -> overTime(timeline -> !timeline.tellsAStory()))
        .flatMap(Supplier::get);
  }

  /** One scenario's headline on several machines, at the top level of each. */
  public static Chart acrossMachines(List<ScenarioRows> machines, Palette palette) {
    ScenarioRows first = machines.getFirst();
    Measure measure = first.headline();
    List<Point> points =
        machines.stream().flatMap(m -> ScenarioRows.atTop(m.points(measure)).stream()).toList();
    Plot plot =
        new SeriesBuilder(palette, Contender::fullName)
            .bars(
                measure,
                points,
                p ->
                    Words.join(
                        " · ", p.text(Column.LABEL), p.level().describe(), p.text(Column.MACHINE)));
    return new ScenarioCharts(first, palette)
        .chart(first.onRoute(measure), " on each machine", "", points, plot);
  }

  private Stream<Measure> measures() {
    Measure memory = section.has(Measure.MEMORY) ? Measure.MEMORY : Measure.RSS;
    Stream<Measure> usual =
        section.headline().equals(Measure.CAPACITY)
            ? Stream.of(memory, Measure.CPU)
            : Stream.of(Measure.THROUGHPUT, memory, Measure.P99, Measure.CPU);
    Stream<Measure> first =
        section.streams()
            ? Stream.of(section.headline(), Measure.FIRST_BYTE)
            : Stream.of(section.headline());
    return Stream.concat(first, usual).distinct();
  }

  /** Lines over the level, in a panel for each variant; or bars where there is one level. */
  private Stream<Chart> of(Measure measure) {
    List<Point> points = section.points(measure);
    if (points.stream().noneMatch(point -> point.has(measure.column()))) {
      return Stream.empty();
    }
    Optional<Dimension> along = ScenarioRows.varying(points).stream().findFirst();
    List<List<Point>> panels = along.map(dimension -> panels(points, dimension)).orElse(List.of());
    Stream<Chart> charts;
    if (panels.stream().allMatch(panel -> ScenarioRows.varying(panel).isEmpty())) {
      Chart bars = bars(section.onRoute(measure), points);
      charts =
          Stream.of(
              measure.equals(Measure.THROUGHPUT)
                  ? TalkFigures.withThroughput(section, bars)
                  : bars);
    } else if (panels.size() > (measure.equals(section.headline()) ? MOST_PANELS : 2)) {
      charts =
          Stream.of(
              bars(
                  section.onRoute(measure),
                  panels.stream().flatMap(p -> ScenarioRows.atTop(p).stream()).toList()));
    } else {
      Axis shared = SeriesBuilder.axis(measure, points);
      charts =
          panels.stream()
              .filter(panel -> panel.stream().anyMatch(point -> point.has(measure.column())))
              .map(panel -> lines(section.onRoute(measure), panel, along.orElseThrow(), shared));
    }
    return Stream.concat(charts, TalkFigures.beside(section, measure).stream());
  }

  private List<List<Point>> panels(List<Point> points, Dimension along) {
    return List.copyOf(
        Groups.by(points, p -> List.of(section.heatOf(p), p.level().without(along))).values());
  }

  private Chart lines(Measure measure, List<Point> points, Dimension along, Axis y) {
    List<Double> levels =
        points.stream().map(p -> p.level().along(along)).filter(Double::isFinite).toList();
    List<Plot.Series> series = plots.lines(measure, points, point -> point.level().along(along));
    Point first = points.getFirst();
    String where = Words.join(", ", section.heatOf(first), first.level().without(along).describe());
    return chart(
        measure,
        "",
        where,
        points,
        new Plot.Lines(Axis.fitting(along.title, levels), y, series, List.of()));
  }

  private Chart bars(Measure measure, List<Point> points) {
    boolean isOneLevel = points.stream().map(Point::level).distinct().count() == 1;
    Plot plot =
        plots.bars(
            measure,
            points,
            p -> Words.join(", ", section.heatOf(p), isOneLevel ? "" : p.level().describe()));
    String goal = measure.column() == Column.CAPACITY_PER_SECOND ? section.text(Column.GOAL) : "";
    return chart(
        measure,
        "",
        Words.join(", ", isOneLevel ? points.getFirst().level().describe() : "", goal),
        points,
        plot);
  }

  private Stream<Chart> maps() {
    Measure measure = section.onRoute(section.headline());
    return Crossover.of(section).stream()
        .map(
            map ->
                new Chart(
                    "Who wins on " + measure.name(),
                    Words.join(" · ", section.scenario(), map.heat(), "leads under 5% don't count"),
                    Captions.brief(map.points(), measure).replace(" (drawn hollow)", ""),
                    map.plot(palette)));
  }

  private Stream<Chart> overTime(Predicate<TimeSeries> which) {
    return TimeSeries.of(section).stream()
        .filter(which)
        .flatMap(
            timeline ->
                Stream.of(
                        section.headline(),
                        Measure.P99,
                        Measure.THROUGHPUT,
                        Measure.MEMORY,
                        Measure.HEAP,
                        Measure.RSS,
                        Measure.THREADS)
                    .distinct()
                    .filter(
                        measure ->
                            timeline.seconds().stream().anyMatch(p -> p.has(measure.column())))
                    .map(measure -> overTime(timeline, measure)));
  }

  private Chart overTime(TimeSeries timeline, Measure measure) {
    List<Point> points = timeline.seconds();
    Axis x = new Axis("Seconds", Axis.Kind.LINEAR);
    Plot plot =
        new Plot.Lines(
            x,
            SeriesBuilder.axis(measure, points),
            plots.lines(measure, points, TimeSeries::second),
            timeline.events());
    return new Chart(
        measure.title() + " over time",
        subtitle(measure, timeline.where()),
        Captions.brief(points, measure),
        plot);
  }

  private Stream<Chart> growth() {
    List<Point> points = MemoryGrowth.of(section).points();
    if (points.isEmpty()) {
      return Stream.empty();
    }
    Plot plot = plots.bars(MemoryGrowth.MEASURE, points, section::heatOf);
    return Stream.of(chart(MemoryGrowth.MEASURE, "", MemoryGrowth.span(points), points, plot));
  }

  private Stream<Chart> probes() {
    List<Point> probes =
        section.probes().stream().filter(point -> point.has(Column.P99_MS)).toList();
    return Groups.by(probes, section::heatOf).values().stream()
        .limit(MOST_PANELS)
        .map(
            heat ->
                lines(Measure.P99, heat, Dimension.RATE, SeriesBuilder.axis(Measure.P99, probes)));
  }

  private Stream<Chart> routes() {
    List<Point> routes =
        section.points().stream().filter(point -> !point.route().isEmpty()).toList();
    List<Point> top =
        Groups.by(routes, section::heatOf).values().stream()
            .flatMap(heat -> ScenarioRows.atTop(heat).stream())
            .toList();
    String where = Words.list(Groups.values(top, point -> point.level().describe()));
    Function<Point, String> group = p -> Words.join(", ", section.heatOf(p), "route " + p.route());
    Stream<Point> failed =
        section.points().stream().filter(p -> p.route().isEmpty() && p.has(Flag.SERVER_FAILED));
    List<Point> told = Stream.concat(top.stream(), failed).toList();
    return Stream.of(Measure.P99, Measure.THROUGHPUT)
        .filter(measure -> top.stream().anyMatch(point -> point.has(measure.column())))
        .map(measure -> chart(measure, " by route", where, told, plots.bars(measure, top, group)));
  }

  private Stream<Chart> percentiles() {
    String title =
        section.onRoute(Measure.P99).name().replace(Measure.P99.name(), "Latency")
            + " by percentile";
    return Groups.by(section.points(Measure.P99), section::heatOf).values().stream()
        .limit(MOST_PANELS)
        .map(ScenarioRows::atTop)
        .flatMap(
            top -> {
              String where =
                  Words.join(
                      ", ", section.heatOf(top.getFirst()), top.getFirst().level().describe());
              String caption = Captions.brief(top, Measure.P99);
              return plots
                  .percentiles(top)
                  .map(plot -> new Chart(title, subtitle(Measure.P99, where), caption, plot))
                  .stream();
            })
        .map(chart -> TalkFigures.withLatency(section, chart));
  }

  private Chart chart(Measure measure, String view, String where, List<Point> points, Plot plot) {
    boolean hasBound =
        plot instanceof Plot.Bars
            && points.stream()
                .mapToDouble(SeriesBuilder.bounds(measure, points))
                .anyMatch(bound -> bound > 0);
    String caption =
        Words.join(
            " ", hasBound ? "Dotted: the bound in theory." : "", Captions.of(points, measure));
    return new Chart(measure.title() + view, subtitle(measure, where), caption, plot);
  }

  private String subtitle(Measure measure, String where) {
    String better = measure.higherIsBetter() ? "higher is better" : "lower is better";
    return Words.join(" · ", section.scenario(), where, better);
  }
}
