package dev.threeply.generator.accounting;

import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * What one window measured.
 *
 * @param routes by the targets' names
 * @param seconds each a small window of its own; the last may be shorter than a second
 * @param arrivals present at a fixed rate
 */
public record WindowSummary(
    Plan plan,
    Figures total,
    Map<String, Figures> routes,
    List<Figures> seconds,
    ResponseStats responses,
    Optional<ArrivalStats> arrivals,
    GeneratorHealth generator) {

  public Map<String, Long> causes() {
    return responses.causes();
  }

  public List<Warning> warnings() {
    return Warning.about(this);
  }

  public List<String> flags() {
    return Warning.flags(warnings());
  }

  public static WindowSummary of(Plan plan, List<WindowTracker> ledgers) {
    WindowStats entries = ledgers.getFirst().entries;
    ledgers.stream().skip(1).forEach(other -> entries.add(other.entries));
    Duration length = longest(ledgers, ledger -> ledger.to() - ledger.from());
    Tally all = Tally.fine();
    entries.routes.values().forEach(all::add);
    Map<String, Figures> routes = new LinkedHashMap<>();
    entries.routes.forEach((name, tally) -> routes.put(name, tally.figures(length)));
    return new WindowSummary(
        plan,
        all.figures(length),
        routes,
        plan.has(Plan.Option.NO_TIME_SERIES) ? List.of() : seconds(entries, length),
        ResponseStats.of(entries),
        plan.pace() instanceof Pace.Open pace
            ? Optional.of(arrivals(pace, ledgers))
            : Optional.empty(),
        generator(plan, length, ledgers));
  }

  private static GeneratorHealth generator(
      Plan plan, Duration length, List<WindowTracker> ledgers) {
    WindowStats entries = ledgers.getFirst().entries;
    double connectionNanos = Math.max(1, (double) plan.clients().connections() * length.toNanos());
    return new GeneratorHealth(
        ledgers.stream().mapToDouble(ledger -> ledger.cpuPercent).max().orElseThrow(),
        100.0 * entries.unusedNanos / connectionNanos,
        entries.generatorFailures,
        ledgers.stream().mapToInt(ledger -> ledger.stalled).sum(),
        ledgers.stream().mapToInt(ledger -> ledger.idle).sum(),
        ledgers.stream().anyMatch(ledger -> ledger.interrupted));
  }

  private static List<Figures> seconds(WindowStats entries, Duration length) {
    List<Figures> seconds = new ArrayList<>();
    for (Duration left = length; left.isPositive(); left = left.minusSeconds(1)) {
      Duration part = left.toSeconds() > 0 ? Duration.ofSeconds(1) : left;
      seconds.add(entries.second(seconds.size()).figures(part));
    }
    return seconds;
  }

  private static ArrivalStats arrivals(Pace.Open pace, List<WindowTracker> ledgers) {
    WindowStats entries = ledgers.getFirst().entries;
    return new ArrivalStats(
        pace.perSecond(),
        1e9 * entries.due / Math.max(1, longest(ledgers, WindowTracker::scheduledNanos).toNanos()),
        1e9 * entries.sent / Math.max(1, longest(ledgers, WindowTracker::sendingNanos).toNanos()),
        entries.queued,
        new Latencies(entries.service),
        new Latencies(entries.lag));
  }

  private static Duration longest(
      List<WindowTracker> ledgers, ToLongFunction<WindowTracker> nanos) {
    return Duration.ofNanos(Math.max(0, ledgers.stream().mapToLong(nanos).max().orElseThrow()));
  }
}
