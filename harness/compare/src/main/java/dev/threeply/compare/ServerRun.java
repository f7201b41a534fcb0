package dev.threeply.compare;

import dev.threeply.compare.scenario.Scenario;
import dev.threeply.hosting.LaunchRequest;
import java.util.List;

/**
 * One fresh server, and the steps that are measured on it in turn.
 *
 * @param engine the name that it is entered under
 */
record ServerRun(
    Scenario scenario, int trial, String engine, LaunchRequest launch, List<Step> steps) {
  ServerRun withSteps(List<Step> others) {
    return new ServerRun(scenario, trial, engine, launch, others);
  }

  @Override
  public String toString() {
    return "%s, trial %s, %s".formatted(scenario.name(), trial, engine);
  }
}
