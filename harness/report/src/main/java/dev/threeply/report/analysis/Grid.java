package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.report.analysis.Overview.Rating;
import dev.threeply.report.model.Groups;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Chooses the overview's columns and rows, so that they show where each engine loses and wins.
 *
 * @param leftOut engines of the grid's scenarios that would have had a column if there were room
 */
record Grid(List<String> engines, List<GridRow> rows, List<String> leftOut) {
  private static final int MOST_ENGINES = 5;
  private static final int MOST_ROWS = 10;

  private static final Comparator<GridRow> WIDEST_FIRST =
      Comparator.comparingDouble(GridRow::gap).reversed();

  /**
   * Figures of different machines are not comparable, so this takes the one with most scenarios.
   */
  static Grid of(List<ScenarioRankings> all) {
    List<ScenarioRankings> scenarios =
        Groups.by(all, rankings -> rankings.section().text(Column.MACHINE)).values().stream()
            .max(Comparator.comparingInt(List::size))
            .orElse(List.of());
    List<String> common = commonEngines(scenarios);
    List<String> engines = common.stream().limit(MOST_ENGINES).toList();
    List<List<GridRow>> candidates = scenarios.stream().map(s -> rowsOf(s, engines)).toList();
    List<GridRow> rows =
        choose(candidates.stream().flatMap(own -> own.stream().limit(1)).toList(), engines);
    // A run of few scenarios has room for more than one row of each.
    candidates.stream()
        .flatMap(own -> own.stream().skip(1))
        .sorted(WIDEST_FIRST)
        .limit(MOST_ROWS - rows.size())
        .forEach(rows::add);
    rows.sort(WIDEST_FIRST);
    return new Grid(engines, rows, common.subList(engines.size(), common.size()));
  }

  /** The engines that were measured in over half as many scenarios as the most frequent one. */
  private static List<String> commonEngines(List<ScenarioRankings> scenarios) {
    Map<String, List<String>> appearances =
        Groups.by(scenarios.stream().flatMap(Grid::measuredEngines).toList(), name -> name);
    int most = appearances.values().stream().mapToInt(List::size).max().orElse(0);
    return appearances.values().stream()
        .filter(names -> 2 * names.size() > most)
        .map(List::getFirst)
        .toList();
  }

  private static Stream<String> measuredEngines(ScenarioRankings scenario) {
    return scenario.engines().stream()
        .flatMap(
            ranking ->
                ranking.group().points().stream()
                    .filter(point -> point.has(ranking.measure().column()) || point.isFailing())
                    .map(ranking::name))
        .distinct();
  }

  /**
   * A scenario's rows, the most telling first. Where no request was answered, a pool has only
   * queued most of the requests that other engines have begun, so such a row would flatter it.
   */
  private static List<GridRow> rowsOf(ScenarioRankings scenario, List<String> engines) {
    return scenario.engines().stream()
        .map(ranking -> GridRow.of(scenario.section(), ranking, engines))
        .filter(row -> row.measured() > 1 && row.hasAnswers())
        .sorted(
            Comparator.comparingInt((GridRow row) -> -row.rated(Rating.BAD).size())
                .thenComparing(WIDEST_FIRST))
        .toList();
  }

  private static List<GridRow> choose(List<GridRow> candidates, List<String> engines) {
    List<GridRow> widest = candidates.stream().sorted(WIDEST_FIRST).toList();
    Set<GridRow> chosen = new LinkedHashSet<>();
    engines.forEach(engine -> rated(widest, engine, Rating.BAD).limit(1).forEach(chosen::add));
    engines.forEach(engine -> rated(widest, engine, Rating.BEST).limit(1).forEach(chosen::add));
    widest.stream().filter(GridRow::areAllTheSame).limit(1).forEach(chosen::add);
    widest.stream().filter(GridRow::isPlainLoad).limit(1).forEach(chosen::add);
    engines.forEach(engine -> rated(widest, engine, Rating.BAD).limit(2).forEach(chosen::add));
    chosen.addAll(widest);
    return new ArrayList<>(chosen.stream().limit(MOST_ROWS).toList());
  }

  static Stream<GridRow> rated(List<GridRow> rows, String engine, Rating rating) {
    return rows.stream().filter(row -> row.rating(engine) == rating);
  }
}
