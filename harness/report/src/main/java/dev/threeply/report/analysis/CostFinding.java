package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What virtual threads paid for, beside the engine that used the least CPU at the same level. */
final class CostFinding {
  /** Below this factor there is no extra cost worth explaining. */
  private static final double LEAST_FACTOR = 1.15;

  /** From this share on, a part is called most of the difference. */
  private static final double MOST = 0.6;

  private CostFinding() {}

  static List<Finding> of(ScenarioRankings rankings) {
    return rankings.engines().stream().limit(1).flatMap(ranking -> of(ranking).stream()).toList();
  }

  private static Optional<Finding> of(Ranking ranking) {
    List<Point> points =
        ranking.ranked().stream()
            .filter(point -> point.has(Column.KERNEL_US_PER_REQUEST) && point.isSteady())
            .sorted(Comparator.comparingDouble(CostFinding::cpu))
            .toList();
    List<Point> virtual =
        points.stream().filter(point -> point.engineSetup().engine().contains("virtual")).toList();
    Optional<Point> cheapest =
        points.stream().filter(point -> !virtual.contains(point)).findFirst();
    if (virtual.isEmpty()
        || cheapest.isEmpty()
        || cpu(virtual.getLast()) < LEAST_FACTOR * cpu(cheapest.get())) {
      return Optional.empty();
    }
    Point costly = virtual.getLast();
    Point cheap = cheapest.get();
    String lead =
        Words.capitalized(Words.around("", ranking.group().where(), ", "))
            + "%s used %s of CPU for each request, against %s for %s."
                .formatted(
                    ranking.name(costly),
                    Measure.CPU.show(cpu(costly)),
                    Measure.CPU.show(cpu(cheap)),
                    ranking.name(cheap));
    return Optional.of(
        new Finding(
            lead + " " + whereSpent(costly, cheap),
            points.stream().map(point -> costs(ranking, point)).toList()));
  }

  private static String whereSpent(Point costly, Point cheap) {
    double more = cpu(costly) - cpu(cheap);
    double kernelShare =
        (costly.value(Column.KERNEL_US_PER_REQUEST) - cheap.value(Column.KERNEL_US_PER_REQUEST))
            / more;
    double pauseShare = (pauseMicros(costly) - pauseMicros(cheap)) / more;
    if (kernelShare >= MOST) {
      return "Most of the difference was spent in the kernel.";
    }
    if (pauseShare >= MOST) {
      return "Most of the difference was spent in garbage collection.";
    }
    return 1 - kernelShare >= MOST
        ? "Most of the difference was spent in the JVM, not the kernel."
        : "The difference was split about evenly between the JVM and the kernel.";
  }

  private static String costs(Ranking ranking, Point point) {
    return ranking.name(point)
        + ": "
        + Words.join(
            ", ",
            Measure.CPU.show(point.value(Column.USER_US_PER_REQUEST)) + " in user mode",
            Measure.CPU.show(point.value(Column.KERNEL_US_PER_REQUEST)) + " in the kernel",
            Words.around(
                "",
                NumberText.of(point.value(Column.CONTEXT_SWITCHES_PER_REQUEST)),
                " context switches a request"),
            Words.around(
                "paused for collections ",
                NumberText.percent(point.value(Column.GC_PAUSE_PERCENT) / 100),
                " of the time"))
        + ".";
  }

  /** The time of the pauses for each request. On several cores their CPU time is more than this. */
  private static double pauseMicros(Point point) {
    return 1e6
        * point.value(Column.GC_PAUSE_PERCENT)
        / 100
        / point.value(Column.REQUESTS_PER_SECOND);
  }

  private static double cpu(Point point) {
    return point.value(Column.CPU_US_PER_REQUEST);
  }
}
