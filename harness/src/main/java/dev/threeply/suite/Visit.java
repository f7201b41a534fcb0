package dev.threeply.suite;

import dev.threeply.host.Launch;
import dev.threeply.suite.scenario.Scenario;
import java.util.List;

/**
 * One fresh server, and the steps that are measured on it in turn.
 *
 * @param engine the name that it is entered under
 */
record Visit(Scenario scenario, int trial, String engine, Launch launch, List<Step> steps) {
  Visit withSteps(List<Step> others) {
    return new Visit(scenario, trial, engine, launch, others);
  }

  @Override
  public String toString() {
    return "%s, trial %s, %s".formatted(scenario.name(), trial, engine);
  }
}
