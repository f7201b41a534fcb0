package dev.threeply.report.analysis;

import java.util.List;

/**
 * Something that the rows show.
 *
 * @param lead the finding, in a sentence or a few
 * @param details further sentences, with the ratios and intervals
 * @param comparisons the comparisons that the sentences rest on
 */
public record Finding(String lead, List<String> details, List<PairComparison> comparisons) {
  /** A finding that compares nothing. */
  public Finding(String lead, List<String> details) {
    this(lead, details, List.of());
  }

  Finding restingOn(List<PairComparison> comparisons) {
    return new Finding(lead, details, comparisons);
  }
}
