package dev.threeply.report.pages;

import static java.util.Objects.requireNonNull;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.report.analysis.Ratio;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Spread;
import dev.threeply.report.model.TrialValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What each engine, and the generator, is meant to reach beside the best of its kind. */
public record Targets(List<ScenarioRows> sections) {
  private static final String HELLO = "peers-hello";
  private static final String C10K = "peers-c10k";
  private static final String IDLE = "peers-idle";
  private static final String GENERATOR = "peers-generator";

  /** Stands for the rows' own bound where a peer's name would. */
  private static final String BOUND = "the bound";

  private record Target(String scenario, Column measure, String ours, String theirs, double ratio) {
    boolean isCost() {
      return measure != Column.REQUESTS_PER_SECOND;
    }
  }

  private static final List<Target> ALL =
      List.of(
          speed(HELLO, "event-loop", "netty", 1.0),
          speed(HELLO, "event-loop", "nginx", 0.85),
          speed(HELLO, "event-loop", "node", 3.5),
          speed(C10K, "event-loop", BOUND, 0.85),
          speed(C10K, "event-loop", "netty", 1.0),
          new Target(IDLE, Column.HEAP_LIVE_MIB, "event-loop", "netty", 0.7),
          speed(HELLO, "thread-pool", "jetty", 1.0),
          speed(HELLO, "virtual-threads", "helidon", 0.95),
          speed(C10K, "virtual-threads", "helidon", 0.95),
          speed(HELLO, "virtual-threads-plain", "helidon", 1.2),
          new Target(C10K, Column.HEAP_LIVE_MIB, "virtual-threads-plain", "helidon", 0.25),
          speed(GENERATOR, "load", "wrk", 0.9),
          speed(GENERATOR, "load", "ab", 1.0));

  private static Target speed(String scenario, String ours, String theirs, double ratio) {
    return new Target(scenario, Column.REQUESTS_PER_SECOND, ours, theirs, ratio);
  }

  public Optional<String> text() {
    List<List<String>> rows =
        Stream.concat(ALL.stream().flatMap(target -> row(target).stream()), lag()).toList();
    List<Table.Heading> headings =
        Stream.of(
                "scenario",
                "what",
                "beside",
                "measure",
                "ours",
                "theirs",
                "ratio",
                "95% interval",
                "target",
                "reached",
                "flags")
            .map(name -> new Table.Heading(name, Table.Kind.TEXT))
            .toList();
    return rows.isEmpty() ? Optional.empty() : Optional.of(new Table(headings, rows).text());
  }

  private Optional<List<String>> row(Target target) {
    boolean toBound = target.theirs().equals(BOUND);
    List<Point> theirs = points(target, toBound ? target.ours() : target.theirs());
    List<Point> ours =
        points(target, target.ours()).stream()
            .filter(
                p ->
                    theirs.stream()
                        .anyMatch(
                            other -> other.contender().variant().equals(p.contender().variant())))
            .toList();
    if (ours.isEmpty()) {
      return Optional.empty();
    }
    List<String> flags =
        Stream.concat(ours.stream(), theirs.stream())
            .flatMap(p -> p.flags().stream())
            .distinct()
            .toList();
    // Where the generator set the pace, what a request cost the server still tells them apart.
    boolean byCpu =
        !target.isCost()
            && !toBound
            && flags.contains(Flag.GENERATOR_BOUND.label())
            && ours.getLast().has(Column.CPU_US_PER_REQUEST);
    TrialValues top = trials(target, ours, byCpu);
    TrialValues bottom =
        toBound ? ours.getLast().trials(Column.BOUND_PER_SECOND) : trials(target, theirs, byCpu);
    String measure =
        byCpu
            ? "req/CPU s"
            : !target.isCost() ? "req/s" : ours.size() > 1 ? "heap B/conn" : "heap MiB";
    return Ratio.of(top, bottom)
        .map(
            ratio ->
                List.of(
                    target.scenario(),
                    target.ours(),
                    target.theirs(),
                    measure,
                    NumberText.of(Spread.of(top.values()).median()),
                    NumberText.of(Spread.of(bottom.values()).median()),
                    ratio.times(),
                    ratio.isIndicative() ? "indicative" : ratio.range(),
                    (target.isCost() ? "<= " : ">= ") + NumberText.exact(target.ratio()),
                    verdict(target, ratio),
                    String.join(" ", flags)));
  }

  private Stream<List<String>> lag() {
    var target = new Target("peers-schedule", Column.P50_MS, "load", "", 0.2);
    return points(target, target.ours()).stream()
        .map(point -> point.value(target.measure()))
        .map(
            ms ->
                List.of(
                    target.scenario(),
                    target.ours(),
                    "",
                    "median lag us",
                    NumberText.of(1e3 * ms),
                    "",
                    "",
                    "",
                    "< " + NumberText.of(1e3 * target.ratio()),
                    ms < target.ratio() ? "yes" : "no",
                    ""));
  }

  /** "Yes" and "no" only where the whole interval agrees. */
  private static String verdict(Target target, Ratio ratio) {
    boolean reached =
        target.isCost() ? ratio.value() <= target.ratio() : ratio.value() >= target.ratio();
    boolean clear =
        !ratio.isIndicative() && (ratio.low() > target.ratio() || ratio.high() < target.ratio());
    return (reached ? "yes" : "no") + (clear ? "" : ", within noise");
  }

  private static TrialValues trials(Target target, List<Point> levels, boolean byCpu) {
    Point top = levels.getLast();
    Map<String, Double> values =
        new LinkedHashMap<>(
            top.trials(byCpu ? Column.CPU_US_PER_REQUEST : target.measure()).numbered());
    if (byCpu) {
      values.replaceAll((_, micros) -> 1e6 / micros);
    } else if (target.isCost() && levels.size() > 1) {
      Point few = levels.getFirst();
      Map<String, Double> before = few.trials(target.measure()).numbered();
      double added = top.level().connections() - few.level().connections();
      values.keySet().retainAll(before.keySet());
      values.replaceAll(
          (trial, mib) -> (mib - requireNonNull(before.get(trial))) * (1 << 20) / added);
    }
    return new TrialValues(List.copyOf(values.values()), values);
  }

  private List<Point> points(Target target, String engine) {
    return sections.stream()
        .filter(section -> section.scenario().equals(target.scenario()))
        .limit(1)
        .flatMap(section -> section.points().stream())
        .filter(point -> point.contender().engine().equals(engine) && point.has(target.measure()))
        .toList();
  }
}
