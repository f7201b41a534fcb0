package dev.threeply.suite;

import dev.threeply.suite.scenario.Level;
import dev.threeply.suite.scenario.Procedure;
import dev.threeply.suite.scenario.Traffic;
import dev.threeply.suite.scenario.Variant;

/** One level of one variant: the unit that is measured, saved, skipped and resumed. */
record Step(Variant variant, Level level) {
  /** What the generator opens, and the server holds. */
  int connections() {
    return level.allConnections() + variant.traffic().connectionsBeside();
  }

  /** Whether errors and a dying server are what this step is after. */
  boolean expectsErrors() {
    return variant.traffic().has(Traffic.Trait.ERRORS_EXPECTED)
        || variant.procedure() instanceof Procedure.Search;
  }

  @Override
  public String toString() {
    return (variant.name().isEmpty() ? "" : variant.name() + ", ") + level;
  }
}
