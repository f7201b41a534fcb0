package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.report.model.Contender;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.TrialValues;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Contenders at one level, best first, and what can honestly be said of their order. */
final class Ranking {
  private static final int MOST_COMPARED = 12;

  /**
   * One trial has no interval, and a lead of less than this would be no reason to name a winner.
   */
  private static final double LEAST_LEAD = 1.05;

  private final Measure measure;
  private final Function<Contender, String> names;
  private final List<Point> all;
  private final List<Point> ranked;

  Ranking(Measure measure, List<Point> points, Function<Contender, String> names) {
    this.measure = measure;
    this.names = names;
    this.all = points;
    List<Point> measured = points.stream().filter(p -> p.has(measure.column())).toList();
    List<Point> sound = measured.stream().filter(this::isComparable).toList();
    double sign = measure.higherIsBetter() ? -1 : 1;
    this.ranked =
        (sound.isEmpty() ? measured : sound)
            .stream()
                .map(point -> Map.entry(point, sign * point.value(measure.column())))
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
  }

  List<Point> ranked() {
    return ranked;
  }

  /** How many times better the best is than another. */
  Optional<Ratio> leadOver(Point other) {
    TrialValues best = ranked.getFirst().trials(measure.column());
    TrialValues behind = other.trials(measure.column());
    return measure.higherIsBetter() ? Ratio.of(best, behind) : Ratio.of(behind, best);
  }

  /** The finding, which begins with the words for where it was made, if any. */
  Finding finding(String where) {
    List<String> details = new ArrayList<>();
    ranked.stream().skip(1).limit(MOST_COMPARED).map(this::comparison).forEach(details::add);
    Set<Contender> placed = ranked.stream().map(Point::contender).collect(Collectors.toSet());
    all.stream()
        .filter(point -> !placed.contains(point.contender()))
        .limit(MOST_COMPARED)
        .map(this::absence)
        .forEach(details::add);
    details.addAll(flags());
    return new Finding(Words.around("", where, ": ") + lead(), details);
  }

  private boolean isComparable(Point point) {
    return measure.higherIsBetter() ? !point.has(Flag.SERVER_FAILED) : !point.isFailing();
  }

  private String lead() {
    if (ranked.isEmpty()) {
      return "nothing was measured.";
    }
    Point best = ranked.getFirst();
    boolean isIndicative =
        ranked.stream().limit(2).anyMatch(p -> p.trials(measure.column()).values().size() < 2);
    String end = isIndicative ? " (indicative: one trial)." : ".";
    if (ranked.size() == 1) {
      return "%s had a %s of %s%s".formatted(name(best), measure.name(), figure(best), end);
    }
    List<String> level =
        Stream.concat(
                Stream.of(best), ranked.stream().skip(1).limit(MOST_COMPARED).filter(this::isLevel))
            .map(this::name)
            .toList();
    if (level.size() > 1) {
      String rest =
          level.size() < ranked.size() ? "; " + name(best) + " was ahead of the rest" : "";
      return "no clear difference in %s between %s%s%s"
          .formatted(measure.name(), Words.list(level), rest, end);
    }
    String extreme = measure.higherIsBetter() ? "highest" : "lowest";
    return "%s had the %s %s, %s%s"
        .formatted(name(best), extreme, measure.name(), figure(best), end);
  }

  private boolean isLevel(Point other) {
    return leadOver(other)
        .map(ratio -> ratio.isIndicative() ? ratio.value() < LEAST_LEAD : !ratio.isClear())
        .orElse(figure(other).equals(figure(ranked.getFirst())));
  }

  private String comparison(Point other) {
    Point best = ranked.getFirst();
    String figures = figure(best) + " against " + figure(other);
    Optional<Ratio> lead = leadOver(other);
    if (lead.isEmpty()) {
      return "%s and %s: %s (no ratio, since a trial gave zero or less)."
          .formatted(name(best), name(other), figures);
    }
    Ratio ratio = lead.get();
    if (!ratio.isIndicative() && !ratio.isClear()) {
      return "%s and %s: no clear difference (%s; ratio %s, %s)."
          .formatted(name(best), name(other), figures, ratio.times(), ratio.interval());
    }
    String claim =
        switch (measure.sense()) {
          case SPEED ->
              "%s served %s times as much as %s".formatted(name(best), ratio.times(), name(other));
          case TIME ->
              "%s took %s times as long as %s".formatted(name(other), ratio.times(), name(best));
          case COST ->
              "%s needed %s times as much as %s".formatted(name(other), ratio.times(), name(best));
        };
    String inOrder =
        measure.higherIsBetter() ? figures : figure(other) + " against " + figure(best);
    return "%s (%s; %s).".formatted(claim, inOrder, ratio.interval());
  }

  private String absence(Point point) {
    String why = Words.around(": ", point.text(Column.NOTE).replaceAll("\\.$", ""), "");
    if (point.has(Flag.SERVER_FAILED)) {
      long failed = point.rows().stream().filter(row -> row.has(Flag.SERVER_FAILED)).count();
      String how = point.has(measure.column()) ? " in " + failed + " of its trials" : "";
      return name(point) + " failed" + how + why + ".";
    }
    if (point.has(measure.column())) {
      return "%s is not ranked: it had %s, but %s of its requests failed."
          .formatted(name(point), figure(point), NumberText.percent(point.failedShare()));
    }
    return name(point) + (point.has(Flag.SKIPPED) ? " was skipped" : " has no figure") + why + ".";
  }

  private List<String> flags() {
    List<Point> flagged = ranked.stream().filter(point -> !point.flags().isEmpty()).toList();
    List<String> parts = new ArrayList<>();
    Groups.by(flagged, Ranking::flagsOf)
        .forEach(
            (flags, same) ->
                parts.add(Words.list(same.stream().map(this::name).toList()) + " (" + flags + ")"));
    return parts.isEmpty() ? List.of() : List.of("Flagged: " + String.join("; ", parts) + ".");
  }

  private static String flagsOf(Point point) {
    String failed = point.failedShare() > 0 ? NumberText.percent(point.failedShare()) : "";
    return String.join(", ", point.flags()) + Words.around("; ", failed, " of requests failed");
  }

  private String name(Point point) {
    return names.apply(point.contender());
  }

  private String figure(Point point) {
    return measure.show(point.value(measure.column()));
  }
}
