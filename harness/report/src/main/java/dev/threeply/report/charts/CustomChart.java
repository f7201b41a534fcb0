package dev.threeply.report.charts;

import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Sheet;
import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.charts.drawing.SeriesStyle;
import dev.threeply.report.model.Contender;
import dev.threeply.report.model.CsvLine;
import dev.threeply.report.model.CsvSource;
import dev.threeply.report.model.Filter;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Spread;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A chart of columns that the user chose: lines over a number, or bars over names. */
public final class CustomChart {
  /** Rows that differ in these never share a line. */
  private static final List<Column> APART =
      List.of(
          Column.ENGINE,
          Column.SCENARIO,
          Column.VARIANT,
          Column.ROUTE,
          Column.LABEL,
          Column.MACHINE);

  private static final List<String> GAPS =
      List.of(Flag.SERVER_FAILED.label(), Flag.SKIPPED.label());

  private final Choice choice;
  private final List<CsvLine> entries;

  /** Columns by name. Those left empty are picked from the file. */
  public record Choice(String x, String y, List<String> series, List<Filter> filters) {
    boolean mentions(Column column) {
      return Stream.of(Stream.of(x, y), series.stream(), filters.stream().map(Filter::column))
          .flatMap(names -> names)
          .anyMatch(name -> Sheet.key(name).equals(column.header()));
    }
  }

  /** The rows of one line, or of one bar in each group. */
  private record Strand(String name, String styleName, List<CsvLine> entries) {}

  private CustomChart(Choice choice, List<CsvLine> entries) {
    this.choice = choice;
    this.entries = entries;
  }

  public static Chart of(List<CsvSource> sources, Choice asked) {
    List<CsvLine> all = CsvLine.of(sources);
    if (all.isEmpty()) {
      throw new BadInput("no row passes the filters: loosen --where");
    }
    Choice choice = completed(asked, all);
    for (CsvSource source : sources) {
      check(source.sheet, choice.x, "--x");
      check(source.sheet, choice.y, "--y");
      choice.series.forEach(column -> check(source.sheet, column, "--series"));
    }
    List<CsvLine> valued =
        all.stream()
            .filter(e -> !e.text(choice.x).isEmpty() && !Double.isNaN(e.number(choice.y)))
            .toList();
    if (valued.isEmpty()) {
      throw new BadInput(
          "no row has both %s and %s: choose other columns, or loosen --where"
              .formatted(choice.x, choice.y));
    }
    Chart chart =
        new CustomChart(
                choice, atDepth(atDepth(valued, choice, Column.SECOND), choice, Column.ROUTE))
            .chart();
    List<CsvLine> empty = all.stream().filter(e -> e.text(choice.y).isEmpty()).toList();
    String gaps = Words.list(flags(empty).stream().filter(GAPS::contains).toList());
    return chart.with(chart.plot(), Words.around("Rows without a figure: ", gaps, "."));
  }

  private static Choice completed(Choice asked, List<CsvLine> all) {
    String x = asked.x.isEmpty() ? pick(all, CsvSource.LOADS.stream(), "--x") : asked.x;
    String y =
        asked.y.isEmpty() ? pick(all, Measure.ALL.stream().map(Measure::column), "--y") : asked.y;
    return new Choice(x, y, asked.series, asked.filters);
  }

  /** The first of the columns that varies, or else that has a value. */
  private static String pick(List<CsvLine> all, Stream<Column> columns, String option) {
    return columns
        .max(
            Comparator.comparingInt(
                column -> Math.min(2, Groups.values(all, e -> e.text(column)).size())))
        .filter(column -> all.stream().anyMatch(entry -> !entry.text(column).isEmpty()))
        .map(Column::header)
        .orElseThrow(
            () ->
                all.getFirst()
                    .source()
                    .sheet
                    .lacks("column that suits " + option, "name one with " + option));
  }

  private static void check(Sheet sheet, String column, String option) {
    if (sheet.find(column).isEmpty()) {
      throw sheet.lacks("column '" + column + "'", "correct " + option);
    }
  }

  /** Totals, unless the user asked for the breakdown or there is nothing else. */
  private static List<CsvLine> atDepth(List<CsvLine> entries, Choice choice, Column breakdown) {
    boolean isAsked = choice.mentions(breakdown);
    List<CsvLine> fitting =
        entries.stream().filter(e -> e.text(breakdown).isEmpty() != isAsked).toList();
    return fitting.isEmpty() ? entries : fitting;
  }

  private Chart chart() {
    boolean isText =
        Column.named(Sheet.key(choice.x)).map(column -> !column.isNumber()).orElse(true);
    boolean hasNames = isText && entries.stream().anyMatch(entry -> entry.isName(choice.x));
    List<Strand> strands = strands();
    Palette palette = new Palette(strands.stream().map(Strand::styleName).toList());
    String scenarios = Words.list(Groups.values(entries, entry -> entry.text(Column.SCENARIO)));
    return new Chart(
        Measure.named(Sheet.key(choice.y)).map(Measure::title).orElse(choice.y)
            + " by "
            + label(choice.x),
        scenarios,
        caption(strands),
        hasNames ? bars(strands, palette) : lines(strands, palette));
  }

  /** Splits the rows by the chosen series, then by whatever else would mix unlike rows. */
  private List<Strand> strands() {
    List<Function<CsvLine, String>> parts = new ArrayList<>();
    choice.series.forEach(column -> parts.add(entry -> labelled(column, entry)));
    List<Function<CsvLine, String>> withinX =
        new ArrayList<>(List.of(entry -> entry.text(choice.x)));
    for (Column column :
        Stream.of(APART, CsvSource.LOADS, Contender.SETUP)
            .flatMap(List::stream)
            .distinct()
            .toList()) {
      boolean isX = Sheet.key(choice.x).equals(column.header());
      Stream<Function<CsvLine, String>> known =
          Stream.concat(parts.stream(), APART.contains(column) ? Stream.empty() : withinX.stream());
      if (!isX && varies(column, known.toList())) {
        parts.add(
            entry -> column.isNumber() ? labelled(column.header(), entry) : entry.text(column));
      }
    }
    boolean isOneEngine = Groups.values(entries, entry -> entry.text(Column.ENGINE)).size() < 2;
    return Groups.by(entries, entry -> key(parts, entry)).entrySet().stream()
        .map(
            group -> {
              String engine = group.getValue().getFirst().text(Column.ENGINE);
              String name = Words.join(", ", group.getKey().toArray(String[]::new));
              String shown =
                  !name.isEmpty()
                      ? name
                      : isOneEngine && !engine.isEmpty() ? engine : label(choice.y);
              return new Strand(
                  shown,
                  isOneEngine || !group.getKey().contains(engine) ? shown : engine,
                  group.getValue());
            })
        .toList();
  }

  private boolean varies(Column column, List<Function<CsvLine, String>> known) {
    if (entries.stream().map(entry -> entry.text(column)).distinct().limit(2).count() < 2) {
      return false;
    }
    Map<List<String>, String> first = new HashMap<>();
    return entries.stream()
        .anyMatch(
            e -> !first.computeIfAbsent(key(known, e), _ -> e.text(column)).equals(e.text(column)));
  }

  private static List<String> key(List<Function<CsvLine, String>> parts, CsvLine entry) {
    return parts.stream().map(part -> part.apply(entry)).toList();
  }

  /** A bare number would say nothing in a legend. */
  private static String labelled(String column, CsvLine entry) {
    return entry.isName(column)
        ? entry.text(column)
        : Words.around(column + " ", entry.text(column), "");
  }

  private Plot lines(List<Strand> strands, Palette palette) {
    Function<String, SeriesStyle> styles = palette.forLines();
    List<Plot.Series> series = new ArrayList<>();
    for (Strand strand : strands) {
      List<Plot.Dot> dots =
          Groups.by(strand.entries, entry -> entry.number(choice.x)).entrySet().stream()
              .filter(same -> !same.getKey().isNaN())
              .map(
                  same ->
                      new Plot.Dot(
                          same.getKey(),
                          spread(same.getValue()),
                          !flags(same.getValue()).isEmpty()))
              .sorted(Comparator.comparingDouble(Plot.Dot::x))
              .toList();
      series.add(new Plot.Series(strand.name, styles.apply(strand.styleName), dots));
    }
    Axis x = new Axis(axisLabel(choice.x), Axis.Kind.LINEAR);
    return new Plot.Lines(x, new Axis(axisLabel(choice.y), Axis.Kind.LINEAR), series, List.of());
  }

  private Plot bars(List<Strand> strands, Palette palette) {
    Map<String, List<Plot.Bar>> groups = new LinkedHashMap<>();
    Palette byName = new Palette(Groups.values(entries, entry -> entry.text(choice.x)));
    boolean isAlone = strands.size() == 1;
    for (Strand strand : strands) {
      Groups.by(strand.entries, entry -> entry.text(choice.x))
          .forEach(
              (x, same) -> {
                boolean isByX = isAlone || Sheet.key(choice.x).equals(Column.ENGINE.header());
                SeriesStyle style = isByX ? byName.of(x) : palette.of(strand.styleName);
                Plot.Bar bar =
                    new Plot.Bar(
                        isByX ? x : strand.name,
                        style,
                        spread(same),
                        Double.NaN,
                        String.join(", ", flags(same)));
                groups
                    .computeIfAbsent(isAlone ? "" : isByX ? strand.name : x, _ -> new ArrayList<>())
                    .add(bar);
              });
    }
    String unit = Measure.named(Sheet.key(choice.y)).map(Measure::unit).orElse("");
    return new Plot.Bars(
        unit,
        groups.entrySet().stream().map(g -> new Plot.Group(g.getKey(), g.getValue())).toList());
  }

  private Spread spread(List<CsvLine> same) {
    return Spread.of(same.stream().map(entry -> entry.number(choice.y)).toList());
  }

  private String caption(List<Strand> strands) {
    int most =
        strands.stream()
            .flatMap(
                strand ->
                    Groups.by(strand.entries, entry -> entry.text(choice.x)).values().stream())
            .mapToInt(List::size)
            .max()
            .orElse(1);
    String noun = entries.getFirst().source().has(Column.TRIAL) ? "trial" : "row";
    List<String> machines = Groups.values(entries, entry -> entry.text(Column.MACHINE.header()));
    return Words.join(
        " ",
        most == 1
            ? "One " + noun + " for each point: indicative."
            : "Median and range of up to " + Words.count(most, noun) + ".",
        Captions.flags(flags(entries)),
        machines.isEmpty() ? "Machine not stated." : Captions.machines(machines));
  }

  private static List<String> flags(List<CsvLine> entries) {
    return Groups.values(entries, entry -> entry.text(Column.FLAGS)).stream()
        .flatMap(flags -> Stream.of(flags.split("[\\s,;]+")))
        .distinct()
        .toList();
  }

  private static String label(String column) {
    return Measure.named(Sheet.key(column)).map(Measure::name).orElse(column);
  }

  private static String axisLabel(String column) {
    return Measure.named(Sheet.key(column)).map(m -> m.name() + ", " + m.unit()).orElse(column);
  }
}
