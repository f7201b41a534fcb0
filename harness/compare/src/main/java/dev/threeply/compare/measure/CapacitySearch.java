package dev.threeply.compare.measure;

import dev.threeply.compare.scenario.Procedure;
import dev.threeply.compare.schedule.Bottleneck;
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
  private static final double COARSE_PRECISION = 0.07;
  private static final int MOST_RATES = 12;
  private static final int PROBES_TO_AGREE = 2;

  /** Most servers keep their latency until close to their flat-out rate. */
  private static final double FIRST_SHARE = 0.85;

  private static final double STEP = 1.15;

  /**
   * A coarse search starts one step below the flat-out rate, and takes this many small steps up.
   */
  private static final int COARSE_SMALL_STEPS = 2;

  /** A server that finishes less than this share of the requests that arrive is falling behind. */
  private static final double KEPT_UP = 0.97;

  /** Unless capacity and flat-out rate are this close, they had different limits. */
  private static final double NEAR_FLAT_OUT = 0.7;

  private static final List<Flag> LIMITS_OF_OURS =
      List.of(Flag.GENERATOR_BOUND, Flag.BACKEND_BOUND);
  private static final List<Flag> DOUBTS = List.of(Flag.NOISY, Flag.THROTTLED);

  private final Procedure.Search goal;
  private final double flatOut;
  private final boolean coarse;

  /** The probes at the rate that is being tried. */
  private final List<Row> probes = new ArrayList<>();

  private int ratesTried;
  private Optional<Row> highestKept = Optional.empty();
  private Optional<Row> lowestMissed = Optional.empty();

  CapacitySearch(Procedure.Search goal, double flatOut, boolean coarse) {
    this.goal = goal;
    this.flatOut = flatOut;
    this.coarse = coarse;
  }

  /** The rate to try next, or none once the answer is known well enough. */
  OptionalDouble next() {
    if (!probes.isEmpty()) {
      return OptionalDouble.of(rateOf(probes.getFirst()));
    }
    double kept = highestKept.map(CapacitySearch::rateOf).orElse(0.0);
    double missed = lowestMissed.map(CapacitySearch::rateOf).orElse(Double.POSITIVE_INFINITY);
    double rate = Math.floor(between(kept, missed));
    boolean done =
        ratesTried >= MOST_RATES
            || kept >= (1 - (coarse ? COARSE_PRECISION : PRECISION)) * missed
            || rate <= kept;
    return done ? OptionalDouble.empty() : OptionalDouble.of(rate);
  }

  /** While only one side is known, each step is larger than the last. */
  private double between(double kept, double missed) {
    double step = Math.min(2, Math.pow(STEP, ratesTried));
    if (lowestMissed.isEmpty()) {
      double first = (coarse ? 1 - COARSE_PRECISION : FIRST_SHARE) * flatOut;
      double up = coarse && ratesTried <= COARSE_SMALL_STEPS ? 1 + COARSE_PRECISION : step;
      return highestKept.isEmpty() ? first : Math.max(kept + 1, kept * up);
    }
    return highestKept.isEmpty() ? missed / step : (kept + missed) / 2;
  }

  void add(Row probe) {
    probes.add(probe);
    boolean kept = keepsGoal(probe);
    long agreeing = probes.stream().filter(other -> keepsGoal(other) == kept).count();
    // Above the flat-out rate a miss is what that run foretold, so a coarse search believes it.
    boolean believed = probes.size() == 1 && (kept || (coarse && rateOf(probe) > flatOut));
    if (agreeing < PROBES_TO_AGREE && !believed) {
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
        && !fallsBehind(probe)
        && 100 * bad <= goal.errorPercent() * (ok + bad)
        && probe.number(Column.P99_MS).orElseThrow() <= goal.p99().toNanos() / 1e6;
  }

  /**
   * A short window can end before a growing queue has broken the goal. The requests in flight vary
   * by chance too, by about the square root of their number at each end of the window.
   */
  private static boolean fallsBehind(Row probe) {
    double perSecond = probe.number(Column.REQUESTS_PER_SECOND).orElse(Double.NaN);
    double inFlight = perSecond * probe.number(Column.MEAN_MS).orElse(0) / 1e3;
    return finished(probe) + Math.sqrt(2 * inFlight) + 1
        < KEPT_UP * probe.number(Column.OK).orElse(0);
  }

  /** The good responses within the window. The column OK counts those that were asked for in it. */
  private static double finished(Row probe) {
    return probe.number(Column.REQUESTS_PER_SECOND).orElse(Double.NaN)
        * probe.number(Column.SECONDS).orElse(Double.NaN);
  }

  /** Gives a result the limit that was found in the flat-out run, as far as that explains it. */
  static Row withLimitOf(Row flatOut, Row result) {
    if (!flatOut.has(Column.LIMITED_BY)) {
      return result;
    }
    var limit =
        new Bottleneck(flatOut.text(Column.LIMITED_BY), flatOut.text(Column.LIMIT_EVIDENCE));
    double most = flatOut.number(Column.REQUESTS_PER_SECOND).orElse(0);
    double capacity = result.number(Column.CAPACITY_PER_SECOND).orElse(0);
    if (NEAR_FLAT_OUT * capacity > most) {
      return Bottleneck.NOT_FOUND.describe(result);
    }
    if (capacity < NEAR_FLAT_OUT * most) {
      String evidence =
          "it missed the goal far below the %s req/s that it served flat out, where the limit was %s%s"
              .formatted(
                  Math.round(most),
                  limit.resource(),
                  limit.evidence().isEmpty() ? "" : ": " + limit.evidence());
      return new Bottleneck("the goal", evidence).describe(result);
    }
    return limit.describe(
        limit.resource().equals(Bottleneck.CONNECTIONS) ? result.flagged(Flag.AT_LEAST) : result);
  }

  /** Where no limit was found, says how busy the server was when it missed the goal. */
  Row withCpuAtMiss(Row result) {
    return lowestMissed
        .filter(_ -> result.text(Column.LIMITED_BY).equals(Bottleneck.NOT_FOUND.resource()))
        .filter(miss -> miss.has(Column.SERVER_CPU_PERCENT))
        .map(
            miss ->
                "it missed the goal at %s req/s, with its CPU %s%% busy"
                    .formatted(
                        Math.round(rateOf(miss)),
                        Math.round(miss.number(Column.SERVER_CPU_PERCENT).orElseThrow())))
        .map(evidence -> result.with(Column.LIMIT_EVIDENCE, evidence))
        .orElse(result);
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
    if (lowestMissed.filter(probe -> probe.has(Flag.SERVER_FAILED)).isPresent()) {
      figures =
          LevelResult.noted(
              figures, "the server failed at " + Math.round(rateOf(lowestMissed.get())) + " req/s");
    }
    return LevelResult.flagged(figures, flags)
        .with(Column.RATE, "")
        .with(Column.CAPACITY_PER_SECOND, highestKept.map(CapacitySearch::served).orElse(0.0))
        .with(Column.GOAL, goal.goal());
  }

  private List<Flag> flagsOfMiss(List<Flag> flags) {
    return flags.stream().filter(flag -> lowestMissed.stream().anyMatch(r -> r.has(flag))).toList();
  }

  /**
   * A probe may keep the goal while it falls slightly behind, or while chance sends fewer requests
   * than its rate. Only what it served counts.
   */
  private static double served(Row probe) {
    double rate = rateOf(probe);
    return Math.min(rate, Math.floor(probe.number(Column.REQUESTS_PER_SECOND).orElse(rate)));
  }

  private static double rateOf(Row probe) {
    return probe.number(Column.RATE).orElseThrow();
  }
}
