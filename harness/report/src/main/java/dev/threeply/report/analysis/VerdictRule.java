package dev.threeply.report.analysis;

import dev.threeply.report.analysis.Ratio.Interval;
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

  /** The risk for a claim that is judged by itself, as "the same" is. */
  private static final double RISK_ALONE = 0.05;

  private static final double SHARE_OF_TWO_TRIALS = 0.04;
  private static final int MOST_FORECAST = 200;

  Verdict verdict(Ratio lead) {
    if (lead.trials() < 2) {
      return Verdict.UNDECIDED;
    }
    if (lead.value() >= LEAST_LEAD) {
      return interval(lead, Verdict.AHEAD).low() > 1 ? Verdict.AHEAD : Verdict.UNDECIDED;
    }
    Interval interval = interval(lead, Verdict.SAME);
    boolean isWithin = interval.low() >= 1 / MOST_ALIKE && interval.high() <= MOST_ALIKE;
    return isWithin ? Verdict.SAME : Verdict.UNDECIDED;
  }

  /** Whether a part of the trials shows a lead too. A further condition adds no false leads. */
  static boolean confirmsLead(Ratio part) {
    return part.trials() > 1 && part.value() >= LEAST_LEAD && part.interval(RISK_ALONE).low() > 1;
  }

  /** The interval that the verdict rests on. */
  Interval interval(Ratio lead) {
    return interval(lead, lead.value() >= LEAST_LEAD ? Verdict.AHEAD : Verdict.SAME);
  }

  /**
   * How many more trials of each side would settle it if the figures and their noise stayed as they
   * are. A few trials often overstate the noise, so this gives up only if {@link #MOST_TRIALS}
   * would not settle it even with the least noise that they make plausible.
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
    while (more < MOST_FORECAST && verdict(lead.after(more, 1)) == Verdict.UNDECIDED) {
      more += 1 + more / 4;
    }
    return OptionalInt.of(more);
  }

  private Interval interval(Ratio lead, Verdict toShow) {
    double risk = toShow == Verdict.AHEAD ? riskOfFalseLead : RISK_ALONE;
    return lead.interval(risk * share(lead.trials()));
  }

  /** What two trials leave goes to three, four, five and so on as 1/3, 1/6, 1/10 and so on. */
  private static double share(int trials) {
    return trials == 2
        ? SHARE_OF_TWO_TRIALS
        : (1 - SHARE_OF_TWO_TRIALS) * 2 / (trials * (trials - 1.0));
  }
}
