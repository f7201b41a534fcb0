package dev.threeply.compare.measure;

import dev.threeply.compare.scenario.Procedure;
import dev.threeply.compare.schedule.Bottleneck;
import dev.threeply.compare.schedule.Step;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.hosting.ServerFailed;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** Measures the probes that a {@link CapacitySearch} asks for. */
final class SearchMeasurement {
  private final LevelMeasurement levels;
  private final ServerUnderTest underTest;
  private final boolean quick;
  private final Consumer<String> failureLogs;

  SearchMeasurement(
      LevelMeasurement levels,
      ServerUnderTest underTest,
      boolean quick,
      Consumer<String> failureLogs) {
    this.levels = levels;
    this.underTest = underTest;
    this.quick = quick;
    this.failureLogs = failureLogs;
  }

  /** The search starts below the rate that the same connections reach when they never pause. */
  LevelResult measure(Step step, Procedure.Search goal, Row labels, List<LevelResult> probes)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    Row flatOut = flatOut(step, goal.window(), labels);
    // A user's service is slow to warm up, and a third trial tells more than a finer search.
    boolean coarse = quick || underTest.launch().userJar().isPresent();
    var search =
        new CapacitySearch(goal, flatOut.number(Column.REQUESTS_PER_SECOND).orElse(0), coarse);
    for (OptionalDouble rate = search.next(); rate.isPresent(); rate = search.next()) {
      var probe = new Step(step.variant(), step.level().atRate(rate.getAsDouble()));
      Row atRate = labels.with(Column.RATE, rate.getAsDouble()).with(Column.GOAL, goal.goal());
      probes.add(probe(probe, goal.window(), atRate));
      search.add(probes.getLast().total());
    }
    return LevelResult.of(
        search.withCpuAtMiss(CapacitySearch.withLimitOf(flatOut, search.result(labels))));
  }

  /**
   * A server that fails at some rate has missed the goal there. The next probe gets a fresh one.
   */
  private LevelResult probe(Step step, Duration window, Row labels)
      throws IOException, InterruptedException, ServerFailed {
    try {
      return levels.steady(step, window, labels);
    } catch (WrongAnswer e) {
      return failedProbe(labels.flagged(Flag.ERRORS), e, underTest.running().orElseThrow().log());
    } catch (ServerFailed e) {
      if (!underTest.canBeReplaced()) {
        throw e;
      }
      return failedProbe(labels.flagged(Flag.SERVER_FAILED), e, e.log());
    }
  }

  private LevelResult failedProbe(Row flagged, Exception failure, String log) {
    failureLogs.accept(log);
    underTest.close();
    return LevelResult.of(LevelResult.noted(flagged, String.valueOf(failure.getMessage())));
  }

  private Row flatOut(Step step, Duration window, Row labels)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    Step saturating = levels.saturating(step);
    Row row = levels.steady(saturating, window, labels).total();
    // If nothing queued after all, the scenario's own connections may still be enough.
    boolean tooFew =
        !saturating.equals(step) && row.text(Column.LIMITED_BY).equals(Bottleneck.CONNECTIONS);
    return tooFew ? levels.steady(step, window, labels).total() : row;
  }
}
