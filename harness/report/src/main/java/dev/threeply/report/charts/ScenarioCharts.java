package dev.threeply.report.charts;

import dev.threeply.formats.results.Column;
import dev.threeply.report.analysis.Crossover;
import dev.threeply.report.analysis.MemoryGrowth;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.model.EngineSetup;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Chooses a scenario's charts from the shape of its rows. The first answers its question. */
public final class ScenarioCharts {
  private final ScenarioRows section;
  private final ChartBuilder builder;

  public ScenarioCharts(ScenarioRows section, Palette palette) {
    this.section = section;
    this.builder = new ChartBuilder(section, palette);
  }

  /** Lazy, so that a caller who takes only the first doesn't pay for the rest. */
  public Stream<Chart> all() {
    TimeCharts overTime = new TimeCharts(builder);
    LatencyCharts latency = new LatencyCharts(builder, section);
    return Stream.<Supplier<Stream<Chart>>>of(
            this::winnerMaps,
            () -> section.isAboutMemory() ? memoryGrowth() : Stream.empty(),
            overTime::withEvents,
            () -> measures().flatMap(this::byLevel),
            () -> TalkFigures.shapes(section, builder.palette()).stream(),
            () -> section.isAboutMemory() ? Stream.empty() : memoryGrowth(),
            latency::probes,
            latency::routes,
            () -> latency.percentiles().map(chart -> TalkFigures.withLatency(section, chart)),
            overTime::withoutEvents)
        .flatMap(Supplier::get);
  }

  /** Charts a scenario's headline measure on several machines, each at its highest level. */
  public static Optional<Chart> acrossMachines(List<ScenarioRows> machines, Palette palette) {
    ScenarioRows first = machines.getFirst();
    Measure measure = first.onRoute(first.headline());
    List<Point> points =
        machines.stream()
            .flatMap(m -> ScenarioRows.atTop(m.points(first.headline())).stream())
            .toList();
    Function<Point, String> group =
        p -> Words.join(" · ", p.text(Column.LABEL), p.level().describe(), p.text(Column.MACHINE));
    Plot plot = new SeriesBuilder(palette, EngineSetup::fullName).bars(measure, points, group);
    return ChartBuilder.hasFigures(points, measure)
        ? Optional.of(
            new ChartBuilder(first, palette).chart(measure, " on each machine", "", points, plot))
        : Optional.empty();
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

  private Stream<Chart> byLevel(Measure measure) {
    Stream<Chart> today = new LevelCharts(builder, section).of(measure);
    return Stream.concat(
        measure.equals(Measure.THROUGHPUT)
            ? today.map(chart -> TalkFigures.withThroughput(section, chart))
            : today,
        TalkFigures.beside(section, measure).stream());
  }

  private Stream<Chart> winnerMaps() {
    return Crossover.of(section).stream()
        .map(map -> new WinnerMap(map, section, builder.palette()).chart());
  }

  private Stream<Chart> memoryGrowth() {
    List<Point> points = MemoryGrowth.of(section).points();
    if (!ChartBuilder.hasFigures(points, MemoryGrowth.MEASURE)) {
      return Stream.empty();
    }
    List<Point> inOrder = builder.byVariant(points).flatMap(List::stream).toList();
    Plot plot = builder.series().bars(MemoryGrowth.MEASURE, inOrder, section::groupOf);
    return Stream.of(
        builder.chart(MemoryGrowth.MEASURE, "", MemoryGrowth.span(points), points, plot));
  }
}
