package dev.threeply.report.charts;

import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.results.Sheet;
import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.model.CsvSource;
import dev.threeply.report.model.Spread;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Latency by percentile from the files that {@code ab -e} writes, a line for each. */
public final class AbChart {
  public static final String PERCENTILE = "Percentage served";
  public static final String MILLIS = "Time in ms";

  private AbChart() {}

  public static Chart of(List<CsvSource> sources) {
    List<String> names = sources.stream().map(source -> source.nameAmong(sources)).toList();
    Palette palette = new Palette(names);
    List<Plot.Series> series =
        IntStream.range(0, names.size())
            .mapToObj(
                i -> new Plot.Series(names.get(i), palette.of(names.get(i)), dots(sources.get(i))))
            .toList();
    List<Double> times =
        series.stream().flatMap(s -> s.dots().stream()).map(dot -> dot.y().median()).toList();
    if (times.isEmpty()) {
      throw new BadInput("no row has both a percentage and a time: check the files and --where");
    }
    Axis x = new Axis("% of requests that took no longer", Axis.Kind.LINEAR);
    return new Chart(
        "Latency by percentile",
        "lower is better",
        "One ab run for each line: indicative. Its files name no machine and carry no flags, and count failed requests too.",
        new Plot.Lines(x, Axis.fitting("ms", times), series, List.of()));
  }

  private static List<Plot.Dot> dots(CsvSource source) {
    Sheet sheet = source.sheet;
    if (!source.isFromAb()) {
      throw new BadInput(
          sheet.path() + " is not from ab -e, as another file is: plot the two kinds separately");
    }
    int percentile = sheet.find(PERCENTILE).orElseThrow();
    int millis = sheet.find(MILLIS).orElseThrow();
    return sheet.lines().stream()
        .map(
            line ->
                new Plot.Dot(
                    source.numbers.at(line, percentile),
                    Spread.of(source.numbers.at(line, millis)),
                    false))
        .filter(dot -> dot.y().exists() && !Double.isNaN(dot.x()))
        .sorted(Comparator.comparingDouble(Plot.Dot::x))
        .toList();
  }
}
