package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Level.Dimension;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sentences that explain a headline's figures. They give further figures, and no verdicts. */
record HeadlineContext(ScenarioRankings rankings, List<Ranking> reported) {
  /** The most helpful first. */
  List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    Recovery.of(section()).stream().limit(1).forEach(r -> sentences.add(r.sentence()));
    sentences.addAll(
        List.of(ratesKept(), otherVariants(), lowestLevel(), firstByte(), cpu(), memory()));
    onlyRanking().map(RankingDetails::limits).ifPresent(sentences::add);
    sentences.add(Words.around("The goal was ", section().text(Column.GOAL), "."));
    sentences.removeIf(String::isEmpty);
    return sentences;
  }

  /** Where the offered rate rises from level to level: the highest that each server kept. */
  private String ratesKept() {
    List<Point> points = section().points(section().headline());
    if (!ScenarioRows.varying(points).equals(List.of(Dimension.RATE))
        || section().has(Column.HEADLINE_ROUTE)
        || points.stream().noneMatch(Point::isOverloaded)) {
      return "";
    }
    List<Point> highest =
        Groups.by(points, Point::engineSetup).values().stream()
            .flatMap(own -> own.reversed().stream().filter(HeadlineContext::keptUp).limit(1))
            .toList();
    List<String> rates = new ArrayList<>();
    Groups.by(highest, point -> Measure.THROUGHPUT.show(point.level().rate()))
        .forEach(
            (rate, same) ->
                rates.add(
                    rate
                        + " for "
                        + Words.list(Groups.values(same, p -> p.engineSetup().fullName()))));
    return Words.around("The highest rate kept was ", String.join("; ", rates), ".");
  }

  /** The span of the figures in each variant that the headline has not spoken of. */
  private String otherVariants() {
    if (reported.stream().anyMatch(rankings.variants()::contains)) {
      return "";
    }
    List<String> spans =
        rankings.engines().stream()
            .filter(ranking -> !reported.contains(ranking) && !ranking.ranked().isEmpty())
            .map(
                ranking ->
                    RankingText.span(ranking.measure(), ranking.ranked())
                        + " "
                        + ranking.group().where())
            .toList();
    return Words.around("The figures were ", Words.list(spans), ".");
  }

  /** What changed since the lowest level. */
  private String lowestLevel() {
    Optional<Ranking> lowest = further(section().headline()).findFirst();
    if (lowest.isEmpty() || onlyRanking().isEmpty() || lowest.get().ranked().isEmpty()) {
      return "";
    }
    Ranking low = lowest.get();
    Ranking top = onlyRanking().get();
    if (!top.measure().equals(low.measure())) {
      return "";
    }
    String where = low.group().where();
    RankingText text = new RankingText(low);
    Point worst = top.ranked().getLast();
    Optional<Point> before = sameEngineSetup(low, worst);
    if (!low.measure().higherIsBetter()
        && before.filter(point -> 2 * low.value(point) < top.value(worst)).isPresent()) {
      return "On %s, %s rose from %s %s."
          .formatted(top.name(worst), low.measure().name(), text.figure(before.get()), where);
    }
    DoubleSummaryStatistics losses =
        top.ranked().stream()
            .flatMap(
                p -> sameEngineSetup(low, p).map(was -> 1 - top.value(p) / low.value(was)).stream())
            .collect(Collectors.summarizingDouble(Double::doubleValue));
    if (low.measure().higherIsBetter() && losses.getCount() > 1 && losses.getMin() > 0.05) {
      return "Each served %s to %s less than %s."
          .formatted(
              NumberText.percent(losses.getMin()), NumberText.percent(losses.getMax()), where);
    }
    return "%s the figures were %s."
        .formatted(Words.capitalized(where), RankingText.span(low.measure(), low.ranked()));
  }

  /** Where responses stream: the span of the times to the first byte, for each variant. */
  private String firstByte() {
    List<Point> points =
        further(Measure.FIRST_BYTE).flatMap(ranking -> ranking.ranked().stream()).toList();
    List<String> spans = new ArrayList<>();
    Groups.by(points, section()::groupOf)
        .forEach(
            (variant, own) ->
                spans.add(
                    RankingText.span(Measure.FIRST_BYTE, own)
                        + Words.around(" with \"", variant, "\"")));
    return Words.around("The first byte took ", Words.list(spans), ".");
  }

  /** If the generator set the pace for all, what tells the servers apart is their CPU time. */
  private String cpu() {
    return further(Measure.CPU)
        .filter(ranking -> ranking.ranked().size() > 1 && onlyRanking().isPresent())
        .filter(
            ranking ->
                ranking.ranked().stream().allMatch(p -> p.hasInMostTrials(Flag.GENERATOR_BOUND)))
        .findFirst()
        .map(ranking -> new RankingText(ranking).list() + ".")
        .orElse("");
  }

  /**
   * Memory in use, where trouble or many connections add to it. With a wait the figures would
   * mislead, since a pool has begun only a few of the requests that it holds.
   */
  private String memory() {
    boolean mayGrow =
        !Recovery.of(section()).isEmpty()
            || (further(MemoryGrowth.MEASURE).findAny().isPresent()
                && !section().has(Column.WAIT_MS));
    List<Point> top =
        ScenarioRows.atTop(section().points(Measure.MEMORY)).stream()
            .filter(point -> point.has(Column.FOOTPRINT_MIB))
            .sorted(Comparator.comparingDouble(point -> point.value(Column.FOOTPRINT_MIB)))
            .toList();
    if (!mayGrow || top.size() < 2 || onlyRanking().isEmpty()) {
      return "";
    }
    Function<Point, String> figure =
        point ->
            "%s (%s)"
                .formatted(
                    Measure.MEMORY.show(point.value(Column.FOOTPRINT_MIB)),
                    section().nameOf(point.engineSetup()));
    return "Memory in use was %s to %s."
        .formatted(figure.apply(top.getFirst()), figure.apply(top.getLast()));
  }

  /** The scenario's ranking of the engines, if it has just one and that has figures. */
  private Optional<Ranking> onlyRanking() {
    return Optional.of(rankings.engines())
        .filter(all -> all.size() == 1)
        .map(List::getFirst)
        .filter(ranking -> !ranking.ranked().isEmpty());
  }

  private Stream<Ranking> further(Measure measure) {
    return rankings.further().stream().filter(ranking -> ranking.measure().equals(measure));
  }

  private static Optional<Point> sameEngineSetup(Ranking ranking, Point point) {
    return ranking.ranked().stream()
        .filter(p -> p.engineSetup().equals(point.engineSetup()))
        .findAny();
  }

  private static boolean keptUp(Point point) {
    return point.has(Column.REQUESTS_PER_SECOND) && !point.isOverloaded() && !point.isFailing();
  }

  private ScenarioRows section() {
    return rankings.section();
  }
}
