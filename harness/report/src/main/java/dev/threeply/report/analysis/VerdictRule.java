package dev.threeply.report.analysis;

import dev.threeply.report.analysis.Ratio.ConfidenceInterval;
import java.util.OptionalInt;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;

/**
 * Turns a ratio, with the better figure on top, into a verdict. A run may stop after any number of
 * trials, so each number gets a share of the risk of a false verdict, and the shares add up to one.
 *
 * @param riskOfFalseLead the chance, over a whole run, that one pair of equals reads "ahead"
 */
record VerdictRule(double riskOfFalseLead) {
  static final double LEAST_LEAD = 1.05;
  static final double MOST_ALIKE = 1.10;

  /** With more trials than this on each side, a comparison would take many minutes by itself. */
  static final int MOST_TRIALS = 30;

  private static final double RISK_OF_FALSE_TIE = 0.05;
  private static final double RISK_OF_CONFIRMATION = 0.05;

  Verdict verdict(Ratio lead) {
    if (lead.trials() < 2) {
      return Verdict.UNDECIDED;
    }
    if (lead.value() >= LEAST_LEAD) {
      return interval(lead, Verdict.AHEAD).low() > 1 ? Verdict.AHEAD : Verdict.UNDECIDED;
    }
    ConfidenceInterval interval = interval(lead, Verdict.SAME);
    boolean isWithin = interval.low() >= 1 / MOST_ALIKE && interval.high() <= MOST_ALIKE;
    return isWithin ? Verdict.SAME : Verdict.UNDECIDED;
  }

  /** Whether a part of the trials shows a lead too. A further condition adds no false leads. */
  static boolean confirmsLead(Ratio part) {
    return part.trials() > 1
        && part.value() >= LEAST_LEAD
        && part.interval(RISK_OF_CONFIRMATION).low() > 1;
  }

  /** The interval that the verdict rests on. */
  ConfidenceInterval interval(Ratio lead) {
    return interval(lead, lead.value() >= LEAST_LEAD ? Verdict.AHEAD : Verdict.SAME);
  }

  /**
   * How many more trials of each side would settle it if the figures and their noise stayed as they
   * are. A few trials often overstate the noise, so this gives up only if {@link #MOST_TRIALS}
   * would not settle it even with the least noise that they make plausible. It never asks for
   * trials beyond that number.
   */
  OptionalInt moreTrials(Ratio lead) {
    if (lead.trials() < 2) {
      return OptionalInt.of(2);
    }
    double leastVariance =
        lead.freedom() / ChiSquaredDistribution.of(lead.freedom()).inverseSurvivalProbability(0.05);
    int allowed = MOST_TRIALS - lead.trials();
    if (allowed <= 0 || verdict(lead.after(allowed, leastVariance)) == Verdict.UNDECIDED) {
      return OptionalInt.empty();
    }
    int more = 1;
    while (more < allowed && verdict(lead.after(more, 1)) == Verdict.UNDECIDED) {
      more += 1 + more / 4;
    }
    return OptionalInt.of(Math.min(more, allowed));
  }

  /** A tie is false only if the interval misses at one end, so it may risk as much at each. */
  private ConfidenceInterval interval(Ratio lead, Verdict toShow) {
    return lead.interval(
        toShow == Verdict.AHEAD
            ? riskOfFalseLead * shareForLead(lead.trials())
            : 2 * RISK_OF_FALSE_TIE * shareForTie(lead.trials()));
  }

  /** Most leads are wide and show early: 4% for two trials, then 32%, 16%, 9.6% and so on. */
  private static double shareForLead(int trials) {
    return trials == 2 ? 0.04 : 0.96 * 2 / (trials * (trials - 1.0));
  }

  /** A tie takes more trials to show: 1% for two trials, then 9.9%, 8.1%, 6.8% and so on. */
  private static double shareForTie(int trials) {
    return trials == 2 ? 0.01 : 0.99 * 9 / ((trials + 6.0) * (trials + 7.0));
  }
}
