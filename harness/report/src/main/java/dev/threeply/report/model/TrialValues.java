package dev.threeply.report.model;

import java.util.List;
import java.util.Map;

/** A measure's value in each trial; and for those that can be paired, by run and trial number. */
public record TrialValues(List<Double> values, Map<String, Double> numbered) {
  public boolean arePositive() {
    return !values.isEmpty() && values.stream().allMatch(value -> value > 0);
  }
}
