package dev.threeply.report.analysis;

import dev.threeply.formats.results.Flag;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import java.util.Optional;

/** One measure of one engine at one level, in an old run and a new one. */
record Change(String scenario, Measure measure, Point before, Point after) {
  enum Outcome {
    REGRESSION("REGRESSION"),
    POSSIBLY_WORSE("possibly worse"),
    BETTER("better"),
    SMALL("within the tolerance"),
    UNCLEAR("no clear difference"),
    INDICATIVE("indicative"),
    UNMEASURED("not measured in both");

    final String words;

    Outcome(String words) {
      this.words = words;
    }
  }

  /** New over old. */
  Optional<Ratio> ratio() {
    return Ratio.unpaired(after.trials(measure.column()), before.trials(measure.column()));
  }

  /** The tolerance is a share, and the comparisons are all those that chance could fool. */
  Outcome outcome(double tolerance, int comparisons) {
    if (!breakage().isEmpty()) {
      return Outcome.REGRESSION;
    }
    if (!before.has(measure.column()) || !after.has(measure.column())) {
      return Outcome.UNMEASURED;
    }
    return ratio().map(ratio -> judge(ratio, tolerance, comparisons)).orElse(Outcome.UNCLEAR);
  }

  /** What used to work and now doesn't, which takes no statistics to see. Empty if nothing. */
  String breakage() {
    if (after.has(Flag.SERVER_FAILED)
        && !before.has(Flag.SERVER_FAILED)
        && before.has(measure.column())) {
      return "the server now fails";
    }
    double failedBefore = Double.isNaN(before.failedShare()) ? 0 : before.failedShare();
    if (after.failedShare() > 2 * failedBefore + 0.01) {
      return NumberText.percent(after.failedShare()) + " of requests now fail";
    }
    boolean hasStopped =
        after.value(measure.column()) == 0 && before.trials(measure.column()).arePositive();
    return measure.higherIsBetter() && hasStopped ? "nothing is served" : "";
  }

  private Outcome judge(Ratio ratio, double tolerance, int comparisons) {
    if (ratio.isIndicative()) {
      return Outcome.INDICATIVE;
    }
    if (!ratio.isClear()) {
      return Outcome.UNCLEAR;
    }
    if (Math.abs(ratio.value() - 1) < tolerance) {
      return Outcome.SMALL;
    }
    if ((ratio.value() > 1) == measure.higherIsBetter()) {
      return Outcome.BETTER;
    }
    return ratio.isClearAmong(comparisons) ? Outcome.REGRESSION : Outcome.POSSIBLY_WORSE;
  }
}
