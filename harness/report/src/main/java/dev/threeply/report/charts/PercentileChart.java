package dev.threeply.report.charts;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.logs.PercentileTable;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.Spread;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Latency by percentile: a line for each table that a tool wrote, or for each measured point. */
public final class PercentileChart {
  private static final int STEPS_TO_A_NINE = 16;
  private static final int MOST_NINES = 4;
  private static final Axis NINES = new Axis("Percentile", "", Axis.Spacing.PERCENTILE);
  private static final List<Map.Entry<Double, Column>> COLUMNS =
      List.of(
          Map.entry(50.0, Column.P50_MS),
          Map.entry(90.0, Column.P90_MS),
          Map.entry(99.0, Column.P99_MS),
          Map.entry(99.9, Column.P999_MS));

  private PercentileChart() {}

  /** ab's tables go in whole percents, so by themselves they get a linear axis. */
  public static Chart of(List<PercentileTable> tables) {
    boolean isAllFromAb = tables.stream().allMatch(table -> Double.isNaN(table.requests()));
    Palette palette = new Palette(tables.stream().map(PercentileTable::name).toList());
    List<Plot.Series> series =
        tables.stream()
            .map(
                table ->
                    new Plot.Series(
                        table.name(),
                        palette.of(table.name()),
                        isAllFromAb ? byPercent(table) : byNines(table)))
            .toList();
    Axis x = isAllFromAb ? new Axis("Percentile", "", Axis.Spacing.LINEAR) : NINES;
    String origin =
        isAllFromAb
            ? "Files from ab name no machine, carry no flags, and count failed requests too."
            : "The files name no unit: their values are read as milliseconds.";
    return new Chart(
        "Latency by percentile",
        "lower is better",
        "One run for each line: indicative. " + origin,
        new Plot.Lines(x, latencyAxis(series), series, List.of()));
  }

  /** Empty if no series has enough percentiles to make a line. */
  static Optional<Plot> plot(List<Plot.Series> series) {
    List<Plot.Series> lines = series.stream().filter(one -> one.dots().size() > 1).toList();
    return lines.isEmpty()
        ? Optional.empty()
        : Optional.of(new Plot.Lines(NINES, latencyAxis(lines), lines, List.of()));
  }

  /** From the trials' histograms added up, as far as there are requests; or from the columns. */
  static List<Plot.Dot> curve(Point point) {
    String flags = String.join(", ", point.flags());
    Histogram all = new Histogram(2);
    point.rows().stream().map(Row::latency).flatMap(Optional::stream).forEach(all::add);
    if (all.getTotalCount() == 0) {
      return COLUMNS.stream()
          .map(p -> new Plot.Dot(Axis.nines(p.getKey()), point.spread(p.getValue()), flags))
          .filter(dot -> dot.y().low() > 0)
          .toList();
    }
    double nines = Math.min(MOST_NINES, Math.log10((double) all.getTotalCount()));
    // The fifth step lies next to the median, so it is moved onto it.
    DoubleStream steps =
        IntStream.rangeClosed(0, (int) (nines * STEPS_TO_A_NINE))
            .mapToDouble(step -> step == 5 ? Axis.nines(50) : (double) step / STEPS_TO_A_NINE);
    return steps.mapToObj(x -> new Plot.Dot(x, Spread.of(millis(all, x)), flags)).toList();
  }

  private static double millis(Histogram micros, double nines) {
    return Math.max(1, micros.getValueAtPercentile(100 * (1 - Math.pow(10, -nines)))) / 1e3;
  }

  private static Axis latencyAxis(List<Plot.Series> series) {
    return SeriesBuilder.axisFor("Latency at that percentile", "ms", series);
  }

  private static List<Plot.Dot> byPercent(PercentileTable table) {
    return table.entries().stream().map(e -> new Plot.Dot(e.percent(), e.millis())).toList();
  }

  /** The 100th percentile has no place on this axis. Of n requests, the slowest is at 1 - 1/n. */
  private static List<Plot.Dot> byNines(PercentileTable table) {
    boolean isCounted = table.requests() > 0;
    double last = isCounted ? Math.log10(table.requests()) : Double.MAX_VALUE;
    List<Plot.Dot> dots = new ArrayList<>();
    for (PercentileTable.Entry entry : table.entries()) {
      if (Axis.nines(entry.percent()) < last) {
        dots.add(new Plot.Dot(Axis.nines(entry.percent()), entry.millis()));
      }
    }
    if (isCounted) {
      dots.add(new Plot.Dot(last, table.entries().getLast().millis()));
    }
    return dots;
  }
}
