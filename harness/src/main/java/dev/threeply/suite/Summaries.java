package dev.threeply.suite;

import static java.util.Objects.requireNonNull;

import dev.threeply.load.Figures;
import dev.threeply.load.Latencies;
import dev.threeply.load.Outcomes;
import dev.threeply.load.Rows;
import dev.threeply.load.Summary;
import dev.threeply.load.Target;
import dev.threeply.load.Warning;
import dev.threeply.results.Column;
import dev.threeply.results.Flag;
import dev.threeply.results.Row;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** What the runs of one level measured in the same window: its own, and those beside it. */
record Summaries(List<Summary> own, List<Summary> beside) {
  private static final double MIB = 1 << 20;
  private static final int MOST_CAUSES = 3;

  Figures ownTotal() {
    return sum(own, Summary::total);
  }

  Figures total() {
    return sum(all(), Summary::total);
  }

  /** The total, and a row for each route where there are several. */
  Measurement measurement(Row labels) {
    Figures total = total();
    long bytes = all().stream().mapToLong(run -> run.responses().bytesRead()).sum();
    double cpu = all().stream().mapToDouble(run -> run.generator().cpuPercent()).sum();
    Row row =
        Rows.measured(total, labels)
            .with(Column.MIB_PER_SECOND, total.perSecond(bytes) / MIB)
            .with(Column.GENERATOR_CPU_PERCENT, cpu)
            .with(Column.NOTE, causes());
    List<Row> routes = parts().flatMap(runs -> routeRows(runs, labels)).toList();
    return new Measurement(
        Measurement.flagged(row, flags(all())), routes.size() > 1 ? routes : List.of());
  }

  /** The totals of one second, and then the share of each route that has runs to itself. */
  List<Row> second(int second, Row labels, UnaryOperator<Row> ofServer) {
    Row at = labels.with(Column.SECOND, second);
    Function<Summary, Figures> then = run -> run.seconds().get(second);
    Stream<Row> routes =
        parts()
            .filter(runs -> !beside.isEmpty() && routes(runs).size() == 1)
            .map(runs -> row(sum(runs, then), at.with(Column.ROUTE, routes(runs).getFirst())));
    return Stream.concat(Stream.of(ofServer.apply(row(sum(all(), then), at))), routes).toList();
  }

  private List<Summary> all() {
    return parts().flatMap(List::stream).toList();
  }

  /** The runs that have the same routes. */
  private Stream<List<Summary>> parts() {
    return Stream.concat(Stream.of(own), beside.stream().map(List::of));
  }

  private static List<String> routes(List<Summary> runs) {
    return runs.getFirst().plan().targets().stream().map(Target::name).toList();
  }

  private static Stream<Row> routeRows(List<Summary> runs, Row labels) {
    List<Flag> missed = flags(runs).stream().filter(Flag.RATE_MISSED::equals).toList();
    return routes(runs).stream()
        .map(name -> row(ofRoute(runs, name), labels.with(Column.ROUTE, name)))
        .map(row -> Measurement.flagged(row, missed));
  }

  private static Figures ofRoute(List<Summary> runs, String name) {
    return sum(runs, run -> requireNonNull(run.routes().get(name)));
  }

  private static Row row(Figures figures, Row labels) {
    Row row = Rows.measured(figures, labels);
    return figures.failed() > 0 ? row.flagged(Flag.ERRORS) : row;
  }

  private static List<Flag> flags(List<Summary> runs) {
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

  private static Figures sum(List<Summary> runs, Function<Summary, Figures> which) {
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
