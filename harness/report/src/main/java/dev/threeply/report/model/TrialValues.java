package dev.threeply.report.model;

import java.util.List;
import java.util.Map;

/** A measure's value in each trial, and again by run and trial number for those that have one. */
public record TrialValues(List<Double> values, Map<String, Double> numbered) {
  public int size() {
    return values.size();
  }
}
