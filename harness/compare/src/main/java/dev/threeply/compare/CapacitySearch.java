package dev.threeply.compare;

import dev.threeply.compare.scenario.Procedure;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Narrows down the highest rate that keeps a goal. It only chooses rates and judges their rows. */
final class CapacitySearch {
  private static final double PRECISION = 0.04;
  private static final int MOST_PROBES = 10;

  /** The flat-out rate is itself a measurement, and may have come out a little low. */
  private static final double HEADROOM = 1.05;

  /** Most servers keep their latency until close to the top, so the search looks there first. */
  private static final double TOWARD_THE_TOP = 0.75;

  private final Procedure.Search goal;
  private double kept;
  private double tooHigh;
  private int probes;
  private Optional<Row> best = Optional.empty();
  private Optional<Row> lowestMiss = Optional.empty();

  CapacitySearch(Procedure.Search goal, double flatOut) {
    this.goal = goal;
    this.tooHigh = HEADROOM * flatOut;
  }

  /** The rate to try next, or none once the answer is known well enough. */
  OptionalDouble next() {
    double share = lowestMiss.isEmpty() ? TOWARD_THE_TOP : 0.5;
    double rate = Math.floor(kept + share * (tooHigh - kept));
    boolean done = probes >= MOST_PROBES || tooHigh - kept <= PRECISION * tooHigh || rate <= kept;
    return done ? OptionalDouble.empty() : OptionalDouble.of(rate);
  }

  void add(Row probe) {
    probes++;
    double rate = probe.number(Column.RATE).orElseThrow();
    if (keepsGoal(probe)) {
      kept = rate;
      best = Optional.of(probe);
    } else {
      tooHigh = rate;
      lowestMiss = Optional.of(probe);
    }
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

  /** The best probe's figures. If our own trouble ended the search, the result says so. */
  Row result(Row labels) {
    List<Flag> doubts =
        Stream.of(Flag.NOISY, Flag.GENERATOR_BOUND, Flag.BACKEND_BOUND)
            .filter(flag -> lowestMiss.filter(miss -> miss.has(flag)).isPresent())
            .toList();
    Row figures = best.orElseGet(() -> LevelResult.noted(labels, "no rate tried kept the goal"));
    return LevelResult.flagged(figures, doubts)
        .with(Column.RATE, "")
        .with(Column.CAPACITY_PER_SECOND, kept)
        .with(Column.GOAL, goal.goal());
  }
}
