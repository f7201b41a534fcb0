package dev.threeply.suite;

import dev.threeply.load.Figures;
import dev.threeply.load.Latencies;
import dev.threeply.load.Outcomes;
import dev.threeply.load.Rows;
import dev.threeply.load.Summary;
import dev.threeply.results.Column;
import dev.threeply.results.Flag;
import dev.threeply.results.Row;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** What the runs of one level measured in the same window. The level's own run comes first. */
record Summaries(List<Summary> each) {
  private static final double MIB = 1 << 20;

  Summary main() {
    return each.getFirst();
  }

  Figures total() {
    return sum(each.stream().map(Summary::total).toList());
  }

  /** The total, and a row for each route where there are several. */
  Measurement measurement(Row labels) {
    List<Row> routes = each.stream().flatMap(one -> routeRows(one, labels)).toList();
    Figures total = total();
    long bytes = each.stream().mapToLong(one -> one.responses().bytesRead()).sum();
    double cpu = each.stream().mapToDouble(one -> one.generator().cpuPercent()).sum();
    Row row =
        Rows.measured(total, labels)
            .with(Column.MIB_PER_SECOND, total.perSecond(bytes) / MIB)
            .with(Column.GENERATOR_CPU_PERCENT, cpu);
    row = Measurement.flagged(row, each.stream().flatMap(Summaries::flags).toList());
    row = causes().isEmpty() ? row : Measurement.noted(row, causes());
    return new Measurement(row, routes.size() > 1 ? routes : List.of());
  }

  /** The totals of one second, and then each run's share that is a single route. */
  List<Row> second(int second, Row labels, UnaryOperator<Row> ofServer) {
    Row at = labels.with(Column.SECOND, second);
    List<Summary> reaching = each.stream().filter(one -> second < one.seconds().size()).toList();
    List<Figures> parts = reaching.stream().map(one -> one.seconds().get(second)).toList();
    Stream<Row> routes =
        reaching.stream()
            .filter(one -> each.size() > 1 && one.routes().size() == 1)
            .map(one -> row(one.seconds().get(second), at.with(Column.ROUTE, name(one))));
    return Stream.concat(Stream.of(ofServer.apply(row(sum(parts), at))), routes).toList();
  }

  private static String name(Summary one) {
    return one.plan().targets().getFirst().name();
  }

  private static Stream<Row> routeRows(Summary one, Row labels) {
    List<Flag> missed = flags(one).filter(Flag.RATE_MISSED::equals).toList();
    return one.routes().entrySet().stream()
        .map(route -> row(route.getValue(), labels.with(Column.ROUTE, route.getKey())))
        .map(row -> Measurement.flagged(row, missed));
  }

  private static Row row(Figures figures, Row labels) {
    Row row = Rows.measured(figures, labels);
    return figures.failed() > 0 ? row.flagged(Flag.ERRORS) : row;
  }

  private static Stream<Flag> flags(Summary one) {
    return one.warnings().stream().map(warning -> warning.flag());
  }

  private String causes() {
    return each.stream()
        .flatMap(one -> one.causes().entrySet().stream().limit(3))
        .map(cause -> cause.getValue() + " x " + cause.getKey())
        .collect(Collectors.joining(", "));
  }

  private static Figures sum(List<Figures> parts) {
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
