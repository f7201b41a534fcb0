package dev.threeply.compare.measure;

import dev.threeply.compare.scenario.Procedure;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Finds the highest rate that keeps a goal. It only chooses rates and judges their rows.
 *
 * <p>The rate climbs until a probe misses the goal, or falls until one keeps it, and then the gap
 * between the two is halved. One stall must not end the search, so a miss is tried again. If the
 * two probes disagree, a third decides.
 */
final class CapacitySearch {
  private static final double PRECISION = 0.04;
  private static final int MOST_RATES = 12;
  private static final int PROBES_TO_AGREE = 2;

  /** Most servers keep their latency until close to their flat-out rate. */
  private static final double FIRST_SHARE = 0.85;

  private static final double STEP = 1.15;
  private static final List<Flag> LIMITS_OF_OURS =
      List.of(Flag.GENERATOR_BOUND, Flag.BACKEND_BOUND);
  private static final List<Flag> DOUBTS = List.of(Flag.NOISY, Flag.THROTTLED);

  private final Procedure.Search goal;
  private final double firstRate;

  /** The probes at the rate that is being tried. */
  private final List<Row> probes = new ArrayList<>();

  private int ratesTried;
  private Optional<Row> highestKept = Optional.empty();
  private Optional<Row> lowestMissed = Optional.empty();

  CapacitySearch(Procedure.Search goal, double flatOut) {
    this.goal = goal;
    this.firstRate = FIRST_SHARE * flatOut;
  }

  /** The rate to try next, or none once the answer is known well enough. */
  OptionalDouble next() {
    if (!probes.isEmpty()) {
      return OptionalDouble.of(rateOf(probes.getFirst()));
    }
    double kept = highestKept.map(CapacitySearch::rateOf).orElse(0.0);
    double missed = lowestMissed.map(CapacitySearch::rateOf).orElse(Double.POSITIVE_INFINITY);
    double rate = Math.floor(between(kept, missed));
    boolean done = ratesTried >= MOST_RATES || kept >= (1 - PRECISION) * missed || rate <= kept;
    return done ? OptionalDouble.empty() : OptionalDouble.of(rate);
  }

  /** While only one side is known, each step is larger than the last. */
  private double between(double kept, double missed) {
    double step = Math.min(2, Math.pow(STEP, ratesTried));
    if (lowestMissed.isEmpty()) {
      return highestKept.isEmpty() ? firstRate : Math.max(kept + 1, kept * step);
    }
    return highestKept.isEmpty() ? missed / step : (kept + missed) / 2;
  }

  void add(Row probe) {
    probes.add(probe);
    boolean kept = keepsGoal(probe);
    long agreeing = probes.stream().filter(other -> keepsGoal(other) == kept).count();
    if (agreeing < PROBES_TO_AGREE && !(kept && probes.size() == 1)) {
      return;
    }
    if (kept) {
      highestKept = Optional.of(probe);
    } else {
      lowestMissed = Optional.of(probe);
    }
    probes.clear();
    ratesTried++;
  }

  private boolean keepsGoal(Row probe) {
    double bad =
        Stream.of(Column.ERRORS, Column.TIMEOUTS, Column.UNFINISHED)
            .mapToDouble(column -> probe.number(column).orElse(0))
            .sum();
    double ok = probe.number(Column.OK).orElse(0);
    return ok > 0
        && !probe.has(Flag.RATE_MISSED)
        && 100 * bad <= goal.errorPercent() * (ok + bad)
        && probe.number(Column.P99_MS).orElseThrow() <= goal.p99().toNanos() / 1e6;
  }

  /** The best probe's figures. Unless the server itself failed above it, it is a lower bound. */
  Row result(Row labels) {
    List<Flag> flags = new ArrayList<>(flagsOfMiss(LIMITS_OF_OURS));
    if (highestKept.isPresent() && (lowestMissed.isEmpty() || !flags.isEmpty())) {
      flags.add(Flag.AT_LEAST);
    }
    flags.addAll(flagsOfMiss(DOUBTS));
    Row figures =
        highestKept.orElseGet(() -> LevelResult.noted(labels, "no rate tried kept the goal"));
    return LevelResult.flagged(figures, flags)
        .with(Column.RATE, "")
        .with(Column.CAPACITY_PER_SECOND, highestKept.map(CapacitySearch::rateOf).orElse(0.0))
        .with(Column.GOAL, goal.goal());
  }

  private List<Flag> flagsOfMiss(List<Flag> flags) {
    return flags.stream().filter(flag -> lowestMissed.stream().anyMatch(r -> r.has(flag))).toList();
  }

  private static double rateOf(Row probe) {
    return probe.number(Column.RATE).orElseThrow();
  }
}
