package dev.threeply.compare.schedule;

import dev.threeply.compare.scenario.Theory;
import dev.threeply.formats.input.Durations;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.hosting.LaunchRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The most that theory allows. By Little's law, N slots that are each held for T let N / T through.
 *
 * @param resource what runs out
 * @param reason the arithmetic
 */
public record Bound(double perSecond, String resource, String reason) {
  /** Throughput this close to a bound is held down by it. */
  private static final double REACHED = 0.85;

  private static final double BUSY_PERCENT = 90;

  /** The lowest bound, if the scenario has a theory and its requests wait. */
  public static Optional<Bound> of(LaunchRequest launch, Step step) {
    Optional<Duration> once = step.level().waitTime().filter(Duration::isPositive);
    if (step.variant().theory().isEmpty() || once.isEmpty()) {
      return Optional.empty();
    }
    Theory theory = step.variant().theory().get();
    Duration waiting = once.get().multipliedBy(theory.waits());
    Duration turn = waiting.plus(step.variant().traffic().think());
    List<Bound> bounds = new ArrayList<>();
    bounds.add(of(step.level().connections(), "connections", turn));
    for (Theory.Limit limit : theory.limits()) {
      bounds.add(of(limit.slots(), limit.name(), limit.held().orElse(waiting)));
    }
    launch
        .pool()
        .filter(pool -> theory.blocking() || !pool.blockingCodeOnly())
        .ifPresent(pool -> bounds.add(of(pool.size(), pool.setting(), waiting)));
    return bounds.stream().min(Comparator.comparingDouble(Bound::perSecond));
  }

  private static Bound of(long slots, String resource, Duration held) {
    String time = Durations.format(held).replaceFirst("(?=[a-z])", " ");
    String reason = String.format(Locale.ROOT, "%,d %s / %s", slots, resource, time);
    return new Bound(slots * 1e9 / held.toNanos(), resource, reason);
  }

  /** Puts the bound beside a measurement, and names what limited it. */
  public Row beside(Row measured) {
    return measured
        .with(Column.BOUND_PER_SECOND, perSecond)
        .with(Column.BOUND_REASON, reason)
        .with(Column.LIMITED_BY, limitOf(measured));
  }

  private String limitOf(Row row) {
    double served = row.number(Column.REQUESTS_PER_SECOND).orElse(0);
    double offered = row.number(Column.RATE).orElse(Double.POSITIVE_INFINITY);
    if (offered < perSecond && served >= 0.95 * offered) {
      return "the offered rate";
    }
    if (served >= REACHED * perSecond) {
      return resource;
    }
    if (row.number(Column.SERVER_CPU_PERCENT).orElse(0) >= BUSY_PERCENT) {
      return "server CPU";
    }
    if (row.has(Flag.BACKEND_BOUND)) {
      return "the backend's CPU";
    }
    return row.has(Flag.GENERATOR_BOUND) ? "the generator's CPU" : "";
  }
}
