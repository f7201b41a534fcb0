package dev.threeply.compare.measure;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.generator.accounting.Figures;
import dev.threeply.generator.accounting.Warning;
import dev.threeply.generator.accounting.WindowSummary;
import dev.threeply.generator.output.ResultRows;
import dev.threeply.generator.plan.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the runs of one level measured over the same time. The level's own run comes first. */
record LevelSummaries(List<WindowSummary> runs) {
  /** Adds up slices of one level. */
  static LevelSummaries concat(List<LevelSummaries> slices) {
    return new LevelSummaries(
        IntStream.range(0, slices.getFirst().runs.size())
            .mapToObj(
                run -> WindowSummary.concat(slices.stream().map(s -> s.runs.get(run)).toList()))
            .toList());
  }

  WindowSummary own() {
    return runs.getFirst();
  }

  Figures total() {
    return Figures.sum(runs.stream().map(WindowSummary::total).toList());
  }

  /** The total, and a row for each route where there are several. */
  LevelResult result(Row labels) {
    List<Row> routes = runs.stream().flatMap(run -> routeRows(run, labels)).toList();
    return new LevelResult(ResultRows.total(runs, labels), routes.size() > 1 ? routes : List.of());
  }

  /** The total of one second, and then the share of each route that has a run to itself. */
  List<Row> second(int second, Row labels, UnaryOperator<Row> ofServer) {
    Row at = labels.with(Column.SECOND, second);
    Figures total = Figures.sum(runs.stream().map(run -> run.seconds().get(second)).toList());
    List<Row> rows = new ArrayList<>(List.of(ofServer.apply(row(total, at))));
    for (WindowSummary run : runs) {
      List<Target> routes = run.plan().targets();
      if (runs.size() > 1 && routes.size() == 1) {
        rows.add(row(run.seconds().get(second), at.with(Column.ROUTE, routes.getFirst().name())));
      }
    }
    return rows;
  }

  private static Stream<Row> routeRows(WindowSummary run, Row labels) {
    List<Flag> missed =
        run.warnings().stream().map(Warning::flag).filter(Flag.RATE_MISSED::equals).toList();
    return run.routes().entrySet().stream()
        .map(route -> row(route.getValue(), labels.with(Column.ROUTE, route.getKey())))
        .map(row -> LevelResult.flagged(row, missed));
  }

  private static Row row(Figures figures, Row labels) {
    Row row = ResultRows.measured(figures, labels);
    return figures.failed() > 0 ? row.flagged(Flag.ERRORS) : row;
  }
}
