package dev.threeply.report.charts;

import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Sheet;
import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.charts.drawing.SeriesStyle;
import dev.threeply.report.logs.Timestamps;
import dev.threeply.report.model.CsvLine;
import dev.threeply.report.model.CsvSource;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Spread;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A chart of columns that the user chose: lines over a number or a time, or bars over names. */
public final class CustomChart {
  private static final List<String> REASONS_FOR_GAPS =
      List.of(Flag.SERVER_FAILED.label(), Flag.SKIPPED.label());
  private static final Pattern NAME_OF_A_TIME =
      Pattern.compile("time|date|epoch|seconds|^ts$|_at$");
  private static final double SECONDS_IN_A_YEAR = 365 * 24 * 3600;

  private final ChartColumns columns;
  private final List<CsvLine> lines;
  private final List<SeriesRows> series;
  private final Palette palette;

  private CustomChart(ChartColumns columns, List<CsvLine> lines) {
    this.columns = columns;
    this.lines = lines;
    this.series = SeriesRows.split(lines, columns);
    this.palette = new Palette(series.stream().map(SeriesRows::styleName).toList());
  }

  public static Chart of(List<CsvSource> sources, ChartColumns asked) {
    List<CsvLine> all = CsvLine.of(sources);
    if (all.isEmpty()) {
      throw new BadInput("no row passes the filters: loosen --where");
    }
    ChartColumns columns = asked.completed(sources, all);
    List<CsvLine> valued =
        all.stream()
            .filter(
                line ->
                    !line.text(columns.x()).isEmpty() && !Double.isNaN(line.number(columns.y())))
            .toList();
    if (valued.isEmpty()) {
      throw new BadInput(
          "no row has both %s and %s: choose other columns, or loosen --where"
              .formatted(columns.x(), columns.y()));
    }
    List<CsvLine> drawn = totalsOr(Column.ROUTE, totalsOr(Column.SECOND, valued, columns), columns);
    Chart chart = new CustomChart(columns, drawn).chart();
    List<CsvLine> empty = all.stream().filter(line -> line.text(columns.y()).isEmpty()).toList();
    String gaps = Words.list(flags(empty).stream().filter(REASONS_FOR_GAPS::contains).toList());
    return chart.with(chart.plot(), Words.around("Rows without a figure: ", gaps, "."));
  }

  /** Keeps the totals, unless the user asked for this breakdown or there is nothing else. */
  private static List<CsvLine> totalsOr(
      Column breakdown, List<CsvLine> lines, ChartColumns columns) {
    boolean isAsked = columns.mentions(breakdown);
    List<CsvLine> fitting =
        lines.stream().filter(line -> line.text(breakdown).isEmpty() != isAsked).toList();
    return fitting.isEmpty() ? lines : fitting;
  }

  private Chart chart() {
    String x = Measure.named(Sheet.key(columns.x())).map(Measure::name).orElse(columns.x());
    return new Chart(
        ChartColumns.label(columns.y()) + " by " + x,
        Words.list(Groups.values(lines, line -> line.text(Column.SCENARIO))),
        caption(),
        plot());
  }

  private Plot plot() {
    String x = columns.x();
    Axis time = new Axis(x, "UTC", Axis.Spacing.TIME);
    if (lines.stream().noneMatch(line -> Double.isNaN(Timestamps.ofDate(line.text(x))))) {
      return lines(time, line -> Timestamps.ofDate(line.text(x)));
    }
    boolean mayHoldNames =
        Column.named(Sheet.key(x)).map(column -> !column.isNumber()).orElse(true);
    if (mayHoldNames && lines.stream().anyMatch(line -> line.isName(x))) {
      return bars();
    }
    return holdsEpochTimes()
        ? lines(time, line -> Timestamps.ofEpoch(line.number(x)))
        : lines(
            new Axis(ChartColumns.label(x), ChartColumns.unit(x), Axis.Spacing.LINEAR),
            line -> line.number(x));
  }

  /** Large sizes are numbers of the same length, but they lie further apart than a run's times. */
  private boolean holdsEpochTimes() {
    var seconds =
        lines.stream()
            .mapToDouble(line -> Timestamps.ofEpoch(line.number(columns.x())))
            .summaryStatistics();
    double span = seconds.getMax() - seconds.getMin();
    return !Double.isNaN(span)
        && (NAME_OF_A_TIME.matcher(Sheet.key(columns.x())).find()
            || (span > 0 && span < SECONDS_IN_A_YEAR));
  }

  private Plot lines(Axis x, ToDoubleFunction<CsvLine> place) {
    Function<String, SeriesStyle> styles = palette.forLines();
    List<Plot.Series> drawn = new ArrayList<>();
    for (SeriesRows one : series) {
      List<Plot.Dot> dots =
          Groups.by(one.lines(), place::applyAsDouble).entrySet().stream()
              .filter(same -> !same.getKey().isNaN())
              .map(
                  same ->
                      new Plot.Dot(
                          same.getKey(), spread(same.getValue()), flagsText(same.getValue())))
              .sorted(Comparator.comparingDouble(Plot.Dot::x))
              .toList();
      drawn.add(new Plot.Series(one.name(), styles.apply(one.styleName()), dots));
    }
    Axis y = new Axis(ChartColumns.label(columns.y()), unit(), Axis.Spacing.LINEAR);
    return new Plot.Lines(x, y, drawn, List.of());
  }

  /** Bars are named by x and grouped by series, or the other way round where series are engines. */
  private Plot bars() {
    Map<String, List<Plot.Bar>> groups = new LinkedHashMap<>();
    Palette byX = new Palette(Groups.values(lines, line -> line.text(columns.x())));
    boolean isAlone = series.size() == 1;
    boolean isNamedByX =
        isAlone || columns.hasAsX(Column.ENGINE.header()) || columns.hasAsX("Benchmark");
    for (SeriesRows one : series) {
      Groups.by(one.lines(), line -> line.text(columns.x()))
          .forEach(
              (x, same) -> {
                SeriesStyle style = isNamedByX ? byX.of(x) : palette.of(one.styleName());
                String group = isAlone ? "" : isNamedByX ? one.name() : x;
                groups
                    .computeIfAbsent(group, _ -> new ArrayList<>())
                    .add(
                        new Plot.Bar(
                            isNamedByX ? x : one.name(),
                            style,
                            spread(same),
                            Double.NaN,
                            flagsText(same)));
              });
    }
    return new Plot.Bars(
        ChartColumns.label(columns.y()),
        unit(),
        groups.entrySet().stream().map(g -> new Plot.Group(g.getKey(), g.getValue())).toList());
  }

  /** JMH gives the unit of its scores in a column. */
  private String unit() {
    List<String> units = Groups.values(lines, line -> line.text("Unit"));
    return units.size() == 1 && Sheet.key(columns.y()).equals("score")
        ? units.getFirst()
        : ChartColumns.unit(columns.y());
  }

  private Spread spread(List<CsvLine> same) {
    return Spread.of(same.stream().map(line -> line.number(columns.y())).toList());
  }

  private String caption() {
    int most =
        series.stream()
            .flatMap(
                one -> Groups.by(one.lines(), line -> line.text(columns.x())).values().stream())
            .mapToInt(List::size)
            .max()
            .orElse(1);
    boolean hasTrials = lines.getFirst().source().has(Column.TRIAL.header());
    String noun = hasTrials ? "trial" : "row";
    List<String> machines = Groups.values(lines, line -> line.text(Column.MACHINE.header()));
    return Words.join(
        " ",
        most == 1
            ? "One " + noun + " for each point" + (hasTrials ? ": indicative." : ".")
            : "Median and range of up to " + Words.count(most, noun) + ".",
        lines.getFirst().source().has(Column.FLAGS.header()) ? Captions.flags(flags(lines)) : "",
        machines.isEmpty() ? "Machine not stated." : Captions.machines(machines));
  }

  private static String flagsText(List<CsvLine> lines) {
    return String.join(", ", flags(lines));
  }

  private static List<String> flags(List<CsvLine> lines) {
    return Groups.values(lines, line -> line.text(Column.FLAGS)).stream()
        .flatMap(flags -> Stream.of(flags.split("[\\s,;]+")))
        .distinct()
        .toList();
  }
}
