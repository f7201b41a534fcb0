package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * For a search on a user's own jar: whether to switch to virtual threads, and the capacity and
 * limit of each setting.
 *
 * @param decision a few words, such as "Switch to virtual threads"
 * @param reason the figures behind it, and how far to trust them
 */
public record ServiceAnswer(
    ScenarioRows section, String decision, String reason, List<Setting> settings) {
  /** Without a verdict, a smaller factor than this suggests nothing. */
  private static final double LARGE_FACTOR = 1.25;

  private static final double NEARLY = 0.9;

  /** One entry of the comparison. The evidence may be empty. */
  public record Setting(String name, String capacity, String limit, String evidence) {
    public String sentence() {
      return "%s: %s. Limit: %s%s."
          .formatted(name, capacity, limit, Words.around(" (", evidence, ")"));
    }
  }

  /** One for each search of a jar that has entries of one variant. */
  public static List<ServiceAnswer> of(List<ScenarioRows> sections) {
    return sections.stream()
        .filter(section -> section.has(Column.JAR) && section.headline().equals(Measure.CAPACITY))
        .flatMap(
            section ->
                Optional.of(ScenarioRankings.of(section).engines())
                    .filter(all -> all.size() == 1)
                    .map(all -> of(section, all.getFirst()))
                    .stream())
        .toList();
  }

  private static ServiceAnswer of(ScenarioRows section, Ranking ranking) {
    List<Point> points = ranking.group().points();
    List<Setting> settings = points.stream().map(point -> setting(ranking, point)).toList();
    Optional<Point> virtual = points.stream().filter(ServiceAnswer::isVirtual).findFirst();
    List<Point> others = points.stream().filter(point -> !isVirtual(point)).toList();
    if (virtual.isEmpty() || others.isEmpty()) {
      return new ServiceAnswer(
          section,
          "Capacity of " + section.scenario(),
          "To be told whether to switch, enter it with and without virtual threads, and put \"virtual\" in the name of that entry.",
          settings);
    }
    String rival = virtual.get().mostCommon(Column.COMPARED_WITH);
    Point today =
        others.stream()
            .filter(point -> point.engineSetup().engine().equals(rival))
            .findFirst()
            .orElse(others.getFirst());
    if (!ranking.ranked().containsAll(List.of(virtual.get(), today))
        || ranking.value(virtual.get()) + ranking.value(today) == 0) {
      return new ServiceAnswer(
          section,
          "No answer on virtual threads",
          "There are no two capacities to compare.",
          settings);
    }
    PairComparison comparison = ranking.compare(virtual.get(), today);
    String figures =
        "Capacity was %s for %s, against %s for %s."
            .formatted(
                capacity(virtual.get()),
                ranking.name(virtual.get()),
                capacity(today),
                ranking.name(today));
    String reason =
        Words.join(" ", figures, alternative(ranking, virtual.get(), today), caution(comparison));
    return new ServiceAnswer(section, decision(comparison), reason, settings);
  }

  /** The goal, the cores and the jar that the answer holds for. */
  public String conditions() {
    return Words.join(
        " ",
        Words.around("Capacity is the highest rate with ", section.text(Column.GOAL), "."),
        Headline.cores(List.of(section)),
        "Measured: " + Words.list(section.texts(Column.JAR)) + ".");
  }

  private static String decision(PairComparison comparison) {
    boolean virtualLeads = isVirtual(comparison.a());
    return switch (comparison.verdict()) {
      case AHEAD -> virtualLeads ? "Switch to virtual threads" : "Don't switch to virtual threads";
      case SAME -> "Virtual threads would add no capacity";
      case UNDECIDED -> {
        if (!isWarm(comparison) || comparison.b().has(Flag.AT_LEAST)) {
          yield "Undecided on virtual threads";
        }
        if (comparison.effect() < LARGE_FACTOR) {
          yield "No gain from virtual threads is shown";
        }
        yield virtualLeads
            ? "Probably switch to virtual threads"
            : "Probably don't switch to virtual threads";
      }
    };
  }

  private static String caution(PairComparison comparison) {
    if (comparison.verdict() != Verdict.UNDECIDED) {
      return "";
    }
    if (!isWarm(comparison)) {
      return "A server was still warming up: set a longer warmup under [load], and run it again.";
    }
    return comparison.trials() < 2 && !comparison.b().has(Flag.AT_LEAST)
        ? "This is one trial, which gives no verdict: confirm it with three or more."
        : "There is no verdict yet: " + comparison.remedy() + ".";
  }

  /** Another setting that gains nearly as much may be the smaller change. */
  private static String alternative(Ranking ranking, Point virtual, Point today) {
    return ranking.ranked().stream()
        .filter(
            point -> !isVirtual(point) && ranking.value(point) >= NEARLY * ranking.value(virtual))
        .filter(
            point ->
                ranking.value(point) >= LARGE_FACTOR * ranking.value(today) && !point.equals(today))
        .findFirst()
        .map(point -> "%s reached %s without them.".formatted(ranking.name(point), capacity(point)))
        .orElse("");
  }

  private static Setting setting(Ranking ranking, Point point) {
    String limit = point.mostCommon(Column.LIMITED_BY);
    String evidence = Words.join("; ", point.limitEvidence(), point.mostCommon(Column.NOTE));
    String words =
        switch (limit) {
          case "" -> "not found";
          case "connections" -> "the scenario's connections";
          default -> limit;
        };
    return new Setting(ranking.name(point), capacity(point), words, evidence);
  }

  private static String capacity(Point point) {
    return point.has(Column.CAPACITY_PER_SECOND)
        ? (point.has(Flag.AT_LEAST) ? "at least " : "")
            + Measure.CAPACITY.show(point.value(Column.CAPACITY_PER_SECOND))
        : "not measured";
  }

  private static boolean isWarm(PairComparison comparison) {
    return Stream.of(comparison.a(), comparison.b())
        .noneMatch(point -> point.hasInMostTrials(Flag.NOT_STEADY));
  }

  private static boolean isVirtual(Point point) {
    return point
        .engineSetup()
        .engine()
        .toLowerCase(Locale.ROOT)
        .matches("(?!.*\\b(no|not|non|without)\\b).*virtual.*");
  }
}
