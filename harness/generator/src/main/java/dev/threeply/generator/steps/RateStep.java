package dev.threeply.generator.steps;

import dev.threeply.formats.results.Flag;
import dev.threeply.generator.accounting.ArrivalStats;
import dev.threeply.generator.accounting.RunResult;
import dev.threeply.generator.accounting.Threshold;
import java.util.List;

/**
 * One fixed rate, and what was measured at it.
 *
 * @param held whether the rate was kept and the result passed its thresholds
 */
public record RateStep(double rate, RunResult result, boolean held) {
  public static RateStep of(double rate, RunResult result, List<Threshold> thresholds) {
    return new RateStep(rate, result, result.passes(thresholds) && !result.has(Flag.RATE_MISSED));
  }

  boolean hasGoodResponses() {
    return result.total().ok() > 0;
  }

  /** The good responses that ended within the step, as a share of the requests that it started. */
  double shareInTime() {
    return (double) result.total().delivered() / Math.max(1, result.total().started());
  }

  double p99Ms() {
    return result.total().latency().percentileMs(99);
  }

  ArrivalStats arrivals() {
    return result.summary().arrivals().orElseThrow();
  }
}
