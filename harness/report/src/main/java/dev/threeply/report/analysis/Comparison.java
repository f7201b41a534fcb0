package dev.threeply.report.analysis;

import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;

/** Two figures and the verdict on them. The better figure is {@code a}. */
public record Comparison(Measure measure, Point a, Point b, Verdict verdict) {}
