package dev.threeply.compare;

import dev.threeply.formats.results.Flag;
import dev.threeply.hosting.ServerFailed;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;

/** Measures again when the machine was disturbed, and never because of the result. */
final class Repeats {
  /** One go at a level. */
  interface Attempt {
    LevelResult measure() throws IOException, InterruptedException, ServerFailed, WrongAnswer;
  }

  private final int most;
  private final LongSupplier nanoClock;
  private Duration allowance;

  /** At most {@code most} repeats of one level, which in all may take about {@code allowance}. */
  Repeats(int most, Duration allowance, LongSupplier nanoClock) {
    this.most = most;
    this.allowance = allowance;
    this.nanoClock = nanoClock;
  }

  /**
   * The last attempt counts, whatever it measured. Errors in the earlier ones are not forgotten.
   */
  LevelResult untilQuiet(Attempt attempt)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    LevelResult latest = attempt.measure();
    int repeats = 0;
    boolean errors = false;
    while (latest.total().has(Flag.NOISY) && repeats < most && allowance.isPositive()) {
      errors |= latest.total().has(Flag.ERRORS);
      long began = nanoClock.getAsLong();
      latest = attempt.measure();
      allowance = allowance.minusNanos(nanoClock.getAsLong() - began);
      repeats++;
    }
    String note = "attempt " + (repeats + 1) + ", after noise" + (errors ? " and errors" : "");
    List<Flag> kept = errors ? List.of(Flag.ERRORS) : List.of();
    return repeats == 0
        ? latest
        : latest.withTotal(row -> LevelResult.noted(LevelResult.flagged(row, kept), note));
  }
}
