package dev.threeply.compare;

import static java.util.Objects.requireNonNull;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.generator.accounting.Figures;
import dev.threeply.generator.accounting.Latencies;
import dev.threeply.generator.accounting.Outcomes;
import dev.threeply.generator.accounting.Warning;
import dev.threeply.generator.accounting.WindowSummary;
import dev.threeply.generator.output.ResultRows;
import dev.threeply.generator.plan.Target;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** What the runs of one level measured in the same window: its own, and those beside it. */
record LevelSummaries(List<WindowSummary> own, List<WindowSummary> beside) {
  private static final double MIB = 1 << 20;
  private static final int MOST_CAUSES = 3;

  Figures ownTotal() {
    return sum(own, WindowSummary::total);
  }

  Figures total() {
    return sum(all(), WindowSummary::total);
  }

  /** The total, and a row for each route where there are several. */
  LevelResult measurement(Row labels) {
    Figures total = total();
    long bytes = all().stream().mapToLong(run -> run.responses().bytesRead()).sum();
    double cpu = all().stream().mapToDouble(run -> run.generator().cpuPercent()).sum();
    Row row =
        ResultRows.measured(total, labels)
            .with(Column.MIB_PER_SECOND, total.perSecond(bytes) / MIB)
            .with(Column.GENERATOR_CPU_PERCENT, cpu)
            .with(Column.NOTE, causes());
    List<Row> routes = parts().flatMap(runs -> routeRows(runs, labels)).toList();
    return new LevelResult(
        LevelResult.flagged(row, flags(all())), routes.size() > 1 ? routes : List.of());
  }

  /** The totals of one second, and then the share of each route that has runs to itself. */
  List<Row> second(int second, Row labels, UnaryOperator<Row> ofServer) {
    Row at = labels.with(Column.SECOND, second);
    Function<WindowSummary, Figures> then = run -> run.seconds().get(second);
    Stream<Row> routes =
        parts()
            .filter(runs -> !beside.isEmpty() && routes(runs).size() == 1)
            .map(runs -> row(sum(runs, then), at.with(Column.ROUTE, routes(runs).getFirst())));
    return Stream.concat(Stream.of(ofServer.apply(row(sum(all(), then), at))), routes).toList();
  }

  private List<WindowSummary> all() {
    return parts().flatMap(List::stream).toList();
  }

  /** The runs that have the same routes. */
  private Stream<List<WindowSummary>> parts() {
    return Stream.concat(Stream.of(own), beside.stream().map(List::of));
  }

  private static List<String> routes(List<WindowSummary> runs) {
    return runs.getFirst().plan().targets().stream().map(Target::name).toList();
  }

  private static Stream<Row> routeRows(List<WindowSummary> runs, Row labels) {
    List<Flag> missed = flags(runs).stream().filter(Flag.RATE_MISSED::equals).toList();
    return routes(runs).stream()
        .map(name -> row(ofRoute(runs, name), labels.with(Column.ROUTE, name)))
        .map(row -> LevelResult.flagged(row, missed));
  }

  private static Figures ofRoute(List<WindowSummary> runs, String name) {
    return sum(runs, run -> requireNonNull(run.routes().get(name)));
  }

  private static Row row(Figures figures, Row labels) {
    Row row = ResultRows.measured(figures, labels);
    return figures.failed() > 0 ? row.flagged(Flag.ERRORS) : row;
  }

  private static List<Flag> flags(List<WindowSummary> runs) {
    return runs.stream().flatMap(run -> run.warnings().stream()).map(Warning::flag).toList();
  }

  private String causes() {
    Map<String, Long> counts = new TreeMap<>();
    all().forEach(run -> run.causes().forEach((cause, n) -> counts.merge(cause, n, Long::sum)));
    return counts.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(MOST_CAUSES)
        .map(cause -> cause.getValue() + " x " + cause.getKey())
        .collect(Collectors.joining(", "));
  }

  private static Figures sum(List<WindowSummary> runs, Function<WindowSummary, Figures> which) {
    List<Figures> parts = runs.stream().map(which).toList();
    var outcomes =
        new Outcomes(
            parts.stream().mapToLong(Figures::started).sum(),
            parts.stream().mapToLong(Figures::ok).sum(),
            parts.stream().mapToLong(Figures::errors).sum(),
            parts.stream().mapToLong(Figures::timeouts).sum(),
            parts.stream().mapToLong(Figures::unfinished).sum());
    return new Figures(
        parts.getFirst().length(),
        parts.stream().mapToLong(Figures::delivered).sum(),
        outcomes,
        merged(parts, Figures::latency),
        merged(parts, Figures::firstByte));
  }

  private static Latencies merged(List<Figures> parts, Function<Figures, Latencies> which) {
    int digits = which.apply(parts.getFirst()).histogram().getNumberOfSignificantValueDigits();
    var all = new Histogram(digits);
    parts.forEach(part -> all.add(which.apply(part).histogram()));
    return new Latencies(all);
  }
}
