package dev.threeply.report;

import java.util.List;
import java.util.Map;

/** A measure's value in each trial; and for those that can be paired, by run and trial number. */
record Trials(List<Double> values, Map<String, Double> numbered) {
  boolean arePositive() {
    return !values.isEmpty() && values.stream().allMatch(value -> value > 0);
  }
}
