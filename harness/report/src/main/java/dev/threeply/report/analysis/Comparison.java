package dev.threeply.report.analysis;

import dev.threeply.formats.results.Flag;
import dev.threeply.report.analysis.Ratio.ConfidenceInterval;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.Words;
import java.util.Optional;
import java.util.OptionalInt;

/** Two figures and the verdict on them. The better figure is {@code a}. */
public final class Comparison {
  private static final int TRIALS_TO_GET_STEADY = 3;

  private final Measure measure;
  private final Point a;
  private final Point b;
  private final VerdictRule rule;
  private final Optional<Ratio> lead;
  private final Verdict verdict;
  private final OptionalInt moreTrials;

  Comparison(Measure measure, Point a, Point b, VerdictRule rule) {
    this.measure = measure;
    this.a = a;
    this.b = b;
    this.rule = rule;
    this.lead = lead(a, b);
    this.verdict =
        switch (byFigures(lead)) {
          case AHEAD -> hasLowerBound() || !isSteadyLead() ? Verdict.UNDECIDED : Verdict.AHEAD;
          case SAME -> hasLowerBound() ? Verdict.UNDECIDED : Verdict.SAME;
          case UNDECIDED -> Verdict.UNDECIDED;
        };
    this.moreTrials = verdict == Verdict.UNDECIDED ? forecast() : OptionalInt.of(0);
  }

  public Measure measure() {
    return measure;
  }

  public Point a() {
    return a;
  }

  public Point b() {
    return b;
  }

  public Verdict verdict() {
    return verdict;
  }

  /** How many more trials of each side would probably settle it. Empty if no feasible number. */
  public OptionalInt moreTrials() {
    return moreTrials;
  }

  private OptionalInt forecast() {
    if (lead.isEmpty() || hasLowerBound() || isNeverSteady()) {
      return OptionalInt.empty();
    }
    if (byFigures(lead) == Verdict.AHEAD) {
      return trials() < VerdictRule.MOST_TRIALS ? OptionalInt.of(2) : OptionalInt.empty();
    }
    return rule.moreTrials(lead.get());
  }

  /** What would settle an undecided comparison, as a clause. */
  String remedy() {
    if (lead.isEmpty()) {
      return "neither figure is above zero";
    }
    if (trials() < 2) {
      return "one trial cannot settle it";
    }
    if (hasLowerBound()) {
      return "a search that reaches the server's own limit would settle it";
    }
    if (isNeverSteady() || byFigures(lead) == Verdict.AHEAD) {
      return "steady trials, after a longer warm-up, would settle it";
    }
    OptionalInt more = moreTrials();
    return more.isPresent()
        ? "about " + Words.count(more.getAsInt(), "more trial") + " would settle it"
        : "only longer windows or a quieter machine would settle it";
  }

  /** How many times better a is than b, by their figures alone. */
  double effect() {
    return lead.map(Ratio::value).orElse(1.0);
  }

  /** The larger figure over the smaller, if both are above zero. */
  Optional<Ratio> ratio() {
    boolean arePositive = a.value(measure.column()) > 0 && b.value(measure.column()) > 0;
    return lead.filter(_ -> arePositive);
  }

  /** The ratio's interval, which one trial does not give. */
  Optional<ConfidenceInterval> interval() {
    return ratio().filter(ratio -> ratio.trials() > 1).map(rule::interval);
  }

  /** The number of trials on the side that has fewer. */
  int trials() {
    return Math.min(a.trials(measure.column()).size(), b.trials(measure.column()).size());
  }

  private Optional<Ratio> lead(Point better, Point worse) {
    Point top = measure.higherIsBetter() ? better : worse;
    Point bottom = measure.higherIsBetter() ? worse : better;
    return Ratio.of(
        top.trials(measure.column()).values(), bottom.trials(measure.column()).values());
  }

  private Verdict byFigures(Optional<Ratio> ratio) {
    return ratio.map(rule::verdict).orElse(Verdict.UNDECIDED);
  }

  /** A figure that may be higher than shown can be ahead, but neither behind nor the same. */
  private boolean hasLowerBound() {
    return measure.equals(Measure.CAPACITY)
        && (b.has(Flag.AT_LEAST) || (a.has(Flag.AT_LEAST) && effect() < VerdictRule.LEAST_LEAD));
  }

  /** A trial that was not steady names no winner, so the others must show the lead without it. */
  private boolean isSteadyLead() {
    return (a.isSteady() && b.isSteady())
        || lead(a.steadyTrials(), b.steadyTrials()).filter(VerdictRule::confirmsLead).isPresent();
  }

  private boolean isNeverSteady() {
    return effect() >= VerdictRule.LEAST_LEAD
        && trials() >= TRIALS_TO_GET_STEADY
        && !(a.steadyTrials().has(measure.column()) && b.steadyTrials().has(measure.column()));
  }
}
