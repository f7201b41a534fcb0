package dev.threeply.generator.steps;

import dev.threeply.formats.input.BadInput;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Chooses the rates at which to look for the highest one that holds. It doubles the rate until it
 * misses, and then halves the gap. Each miss is run a second time, so that one stall can't decide.
 */
public record RateSearch(double start, double lowest, double highest) {
  private static final double PRECISION = 0.05;
  private static final double USUAL_START = 100;
  private static final double HIGHEST_RATE = 10_000_000;

  /** One rate is where the search starts, and a range is where it stays. */
  public static RateSearch within(Optional<Rates> rates) {
    List<Double> given = rates.map(Rates::perSecond).orElse(List.of(USUAL_START));
    if (given.size() == 1) {
      return new RateSearch(given.getFirst(), Math.min(1, given.getFirst()), HIGHEST_RATE);
    }
    if (!rates.orElseThrow().isRange()) {
      throw new BadInput(
          "--search chooses its own steps: give --rate one rate to start at, or a range such as 100..2000");
    }
    return new RateSearch(Collections.min(given), Collections.min(given), Collections.max(given));
  }

  /** The rate to try next, or none once the answer is known to within 5%. */
  public OptionalDouble next(List<RateStep> done) {
    if (done.isEmpty()) {
      return OptionalDouble.of(start);
    }
    RateStep last = done.getLast();
    if (!last.held() && done.stream().filter(step -> step.rate() == last.rate()).count() == 1) {
      return OptionalDouble.of(last.rate());
    }
    double held = done.stream().filter(RateStep::held).mapToDouble(RateStep::rate).max().orElse(0);
    OptionalDouble missed =
        done.stream().mapToDouble(RateStep::rate).filter(rate -> rate > held).min();
    if (missed.isEmpty()) {
      return held < highest
          ? OptionalDouble.of(Math.min(2 * held, highest))
          : OptionalDouble.empty();
    }
    double top = missed.getAsDouble();
    boolean isKnown =
        held == 0 ? top <= lowest || !last.hasGoodResponses() : top - held <= PRECISION * top;
    return isKnown
        ? OptionalDouble.empty()
        : OptionalDouble.of(Math.max(lowest, Rates.rounded((held + top) / 2)));
  }
}
