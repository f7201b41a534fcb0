package dev.threeply.report.analysis;

import dev.threeply.formats.results.Flag;
import dev.threeply.report.analysis.Ratio.ConfidenceInterval;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.Words;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Two figures and the verdict on them. The better figure is {@code a}. */
public final class PairComparison {
  private static final int TRIALS_TO_GET_STEADY = 3;

  /** Beyond this factor, it makes no difference to a verdict how much smaller a trial was. */
  private static final double WIDE_LEAD = 10;

  private static final int TRIALS_FOR_WIDE_LEAD = 3;

  private final Measure measure;
  private final Point a;
  private final Point b;
  private final VerdictRule rule;
  private final Optional<Ratio> lead;
  private final Optional<Ratio> cappedLead;
  private final Verdict verdict;
  private final OptionalInt moreTrials;

  PairComparison(Measure measure, Point a, Point b, VerdictRule rule) {
    this.measure = measure;
    this.a = a;
    this.b = b;
    this.rule = rule;
    this.lead = lead(a, b, Double.POSITIVE_INFINITY);
    this.cappedLead =
        effect() > WIDE_LEAD && trials() >= TRIALS_FOR_WIDE_LEAD
            ? lead(a, b, WIDE_LEAD).filter(capped -> rule.verdict(capped) == Verdict.AHEAD)
            : Optional.empty();
    this.verdict =
        switch (byFigures()) {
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
    if (byFigures() == Verdict.AHEAD) {
      return trialsLeft() > 0 ? OptionalInt.of(Math.min(2, trialsLeft())) : OptionalInt.empty();
    }
    return rule.moreTrials(lead.get());
  }

  /** What would settle an undecided comparison, as a clause. */
  String remedy() {
    if (lead.isEmpty()) {
      return "neither figure is above zero";
    }
    if (hasLowerBound()) {
      return remedyForLowerBound();
    }
    if (trials() < 2) {
      return "one trial cannot settle it";
    }
    if (isNeverSteady() || byFigures() == Verdict.AHEAD) {
      return "steady trials, after a longer warm-up, would settle it";
    }
    OptionalInt more = moreTrials();
    if (more.isEmpty()) {
      return "only longer windows or a quieter machine would settle it";
    }
    String count = Words.count(more.getAsInt(), "more trial");
    return more.getAsInt() < trialsLeft()
        ? "about " + count + " would settle it"
        : "up to " + count + " might settle it";
  }

  private String remedyForLowerBound() {
    if (measure.equals(Measure.CAPACITY)) {
      return "a search that reaches the server's own limit would settle it";
    }
    boolean isBackend = LoadLimit.holdsBack(isLowerBound(b) ? b : a, Flag.BACKEND_BOUND);
    return "more cores for the " + (isBackend ? "backend" : "load generator") + " would settle it";
  }

  private int trialsLeft() {
    return VerdictRule.MOST_TRIALS - trials();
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
    return ratio().filter(ratio -> ratio.trials() > 1).map(rule::interval).map(this::narrowed);
  }

  /** The true ratio is at least the capped one, so the low end of that interval holds for it. */
  private ConfidenceInterval narrowed(ConfidenceInterval whole) {
    return cappedLead
        .filter(_ -> whole.low() <= 1)
        .map(capped -> new ConfidenceInterval(rule.interval(capped).low(), whole.high()))
        .orElse(whole);
  }

  /** The number of trials on the side that has fewer. */
  int trials() {
    return Math.min(a.trials(measure.column()).size(), b.trials(measure.column()).size());
  }

  /**
   * Trials of 0.3 and 2 ms are far apart as logarithms, which would hide their lead over 50 ms. A
   * cap raises the smaller side's trials until none is more than that factor below the other side.
   */
  private Optional<Ratio> lead(Point better, Point worse, double cap) {
    List<Double> top =
        (measure.higherIsBetter() ? better : worse).trials(measure.column()).values();
    List<Double> bottom =
        (measure.higherIsBetter() ? worse : better).trials(measure.column()).values();
    double least = Double.isFinite(cap) ? Ratio.printedMedian(top) / cap : Double.NEGATIVE_INFINITY;
    return Ratio.of(top, bottom.stream().map(value -> Math.max(value, least)).toList());
  }

  private Verdict byFigures() {
    return cappedLead.isPresent()
        ? Verdict.AHEAD
        : lead.map(rule::verdict).orElse(Verdict.UNDECIDED);
  }

  /** A figure that may be higher than shown can be ahead, but neither behind nor the same. */
  boolean hasLowerBound() {
    boolean mayCatchUp = measure.equals(Measure.CAPACITY) || !LoadLimit.isOutOfReach(b, effect());
    return (isLowerBound(b) && mayCatchUp)
        || (isLowerBound(a) && effect() < VerdictRule.LEAST_LEAD);
  }

  private boolean isLowerBound(Point point) {
    return measure.equals(Measure.CAPACITY)
        ? point.has(Flag.AT_LEAST)
        : measure.higherIsBetter() && LoadLimit.holdsBack(point);
  }

  /** A trial that was not steady names no winner, so the others must show the lead without it. */
  private boolean isSteadyLead() {
    return (a.isSteady() && b.isSteady())
        || lead(a.steadyTrials(), b.steadyTrials(), Double.POSITIVE_INFINITY)
            .filter(VerdictRule::confirmsLead)
            .isPresent();
  }

  private boolean isNeverSteady() {
    return effect() >= VerdictRule.LEAST_LEAD
        && trials() >= TRIALS_TO_GET_STEADY
        && !(a.steadyTrials().has(measure.column()) && b.steadyTrials().has(measure.column()));
  }
}
