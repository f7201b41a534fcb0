package dev.threeply.compare.measure;

import dev.threeply.compare.measure.ServerUnderTest.Instance;
import dev.threeply.compare.scenario.Level;
import dev.threeply.compare.scenario.Procedure;
import dev.threeply.compare.scenario.TrafficSpec;
import dev.threeply.compare.schedule.Bound;
import dev.threeply.compare.schedule.Step;
import dev.threeply.compare.schedule.TimeEstimate;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.generator.plan.Plan;
import dev.threeply.hosting.MemoryUsage;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.hosting.profile.Profile;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Measures levels on one server, each in four stages: check, connect, warm up, measure. */
public final class LevelMeasurement {
  /** A level is measured at most this many times if the server turns out to be still warming up. */
  private static final int MOST_WINDOWS = 3;

  private static final int MOST_TIMELINES = 3;

  private final ServerUnderTest underTest;
  private final GeneratorPlacement generator;
  private final RepeatAllowance allowance;
  private final boolean quick;

  /** Whether the last level may have left work in the server's queues. */
  private boolean overloaded;

  public LevelMeasurement(
      ServerUnderTest underTest,
      GeneratorPlacement generator,
      RepeatAllowance allowance,
      boolean quick) {
    this.underTest = underTest;
    this.generator = generator;
    this.allowance = allowance;
    this.quick = quick;
  }

  /**
   * Returns the step's rows. Those of a search are preceded by the rows of its probes.
   *
   * @param failureLogs gets the log of each server that fails during a probe
   */
  public List<LevelResult> measure(Step step, Row labels, Consumer<String> failureLogs)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    List<LevelResult> results = new ArrayList<>();
    LevelResult measured =
        switch (step.variant().procedure()) {
          case Procedure.Steady(Duration window) -> steady(step, window, labels);
          case Procedure.Batches batches -> batches(step, batches, labels);
          case Procedure.Timeline timeline -> undisturbedTimeline(step, timeline, labels);
          case Procedure.Search goal ->
              new SearchMeasurement(this, underTest, quick, failureLogs)
                  .measure(step, goal, labels, results);
          case Procedure.Hold(Duration time) -> hold(step, time, labels);
        };
    Optional<Bound> bound = Bound.of(underTest.launch(), step);
    results.add(bound.map(b -> measured.withTotal(b::beside)).orElse(measured));
    return results;
  }

  /** Profiles a warm server under the step's load. A search is profiled at full load. */
  public Profile profile(Step step, Duration length)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    Step loaded = step.variant().procedure() instanceof Procedure.Search ? saturating(step) : step;
    Instance ready = readyFor(loaded);
    try (RunningLoad load = RunningLoad.start(checkedClients(ready, loaded))) {
      ready.warmUp().settle(load, loaded);
      return ready.server().profile(underTest.ownCode(), length);
    }
  }

  LevelResult steady(Step step, Duration least, Row labels)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    Instance ready = readyFor(step);
    Level level = step.level();
    TrafficSpec traffic = step.variant().traffic();
    if (level.idle() > 0) {
      // Ending thousands of threads takes seconds, in which new connections would go unanswered.
      IdleWait.untilQuiet(ready.server());
    }
    try (RunningLoad load = RunningLoad.start(pollingIfPossible(checkedClients(ready, step)))) {
      WarmUp.Outcome warm = ready.warmUp().settle(load, step);
      WarmWindow measured = warmWindow(ready, load, step, least, warm);
      SlicedWindow window = measured.window();
      LevelSummaries summaries = window.summaries();
      LevelResult result = summaries.result(labels);
      Row total = window.conditions().describe(result.total(), summaries.total().delivered());
      total = measured.costs().describe(total);
      total = withMemory(warm.mark(window.describe(total)), ready.server().memory());
      if (level.rate().isEmpty()) {
        total =
            LittlesLaw.check(total, summaries.own().total(), level.connections(), traffic.think());
      }
      boolean isProbe =
          step.variant().procedure() instanceof Procedure.Search && level.rate().isPresent();
      if (underTest.launch().userJar().isPresent() && !isProbe) {
        total = LimitFinder.examine(ready.server(), underTest, step, total).describe(total);
      }
      return noteOverload(result.withTotal(total));
    }
  }

  private record WarmWindow(SlicedWindow window, CostMeter.Result costs) {}

  /**
   * Measures a window, and repeats it if the server was still warming up. The JIT can compile a
   * method long after the server seemed steady.
   */
  private WarmWindow warmWindow(
      Instance ready, RunningLoad load, Step step, Duration least, WarmUp.Outcome warm)
      throws InterruptedException, ServerFailed {
    Duration length = Collections.max(List.of(least, warm.round()));
    List<SlicedWindow> warming = new ArrayList<>();
    for (int count = 1; ; count++) {
      var selection =
          new SliceSelection(
              warm.requestSeconds(), TimeEstimate.seconds(step.knownWait()), step.hasFixedRate());
      var costs = new CostMeter(ready.server(), load.answered());
      var sampler = new ConditionsSampler(ready, generator);
      SlicedWindow window = SlicedWindow.measure(load, sampler, length, selection, allowance);
      if (count == MOST_WINDOWS || !warm.steady() || !window.conditions().isStillWarming()) {
        return new WarmWindow(window.afterWarmUpWindows(warming), costs.stop(load.answered()));
      }
      warming.add(window);
    }
  }

  private LevelResult batches(Step step, Procedure.Batches batches, Row labels)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    Instance ready = readyFor(step);
    LevelClients clients = pollingIfPossible(checkedClients(ready, step));
    WarmUp.Outcome warm;
    try (RunningLoad load = RunningLoad.start(clients)) {
      warm = ready.warmUp().settle(load, step);
    }
    LevelResult result = warmBatches(ready, clients.own(), batches, labels);
    // Memory is measured under load, and no load is left once a batch has ended.
    try (RunningLoad load = RunningLoad.start(checkedClients(ready, step))) {
      load.window(warm.round()).awaitEnd();
      Row total = withMemory(warm.mark(result.total()), ready.server().memory());
      return noteOverload(result.withTotal(total));
    }
  }

  /**
   * Measures a series of batches, and repeats it if it wasn't steady. Ending a batch runs server
   * code that the warm-up never reached.
   */
  private LevelResult warmBatches(Instance ready, Plan plan, Procedure.Batches batches, Row labels)
      throws IOException, InterruptedException, ServerFailed {
    double warmingSeconds = 0;
    for (int count = 1; ; count++) {
      var costs = new CostMeter(ready.server(), 0);
      var sampler = new ConditionsSampler(ready, generator);
      BatchSeries series = BatchSeries.measure(plan, batches, sampler, allowance);
      LevelResult result = series.result(labels).withTotal(costs.stop(series.answered())::describe);
      Row total = result.total();
      if (count == MOST_WINDOWS || !total.has(Flag.NOT_STEADY) || total.has(Flag.ERRORS)) {
        double leftOut = warmingSeconds + total.number(Column.LEFT_OUT_SECONDS).orElse(0);
        return result.withTotal(total.with(Column.LEFT_OUT_SECONDS, leftOut));
      }
      warmingSeconds += series.seconds();
    }
  }

  /** No second can be left out of a timeline, so a disturbed one is measured again as a whole. */
  private LevelResult undisturbedTimeline(Step step, Procedure.Timeline timeline, Row labels)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    LevelResult latest = timeline(step, timeline, labels);
    for (int count = 1;
        count < MOST_TIMELINES
            && latest.total().has(Flag.NOISY)
            && allowance.take(timeline.length());
        count++) {
      boolean errors = latest.total().number(Column.ERRORS).orElse(0) > 0;
      Row again = errors ? labels.flagged(Flag.ERRORS) : labels;
      double leftOut = count * TimeEstimate.seconds(timeline.length());
      latest =
          timeline(step, timeline, again)
              .withTotal(row -> row.with(Column.LEFT_OUT_SECONDS, leftOut));
    }
    return latest;
  }

  private LevelResult timeline(Step step, Procedure.Timeline timeline, Row labels)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    Instance ready = readyFor(step);
    try (RunningLoad load = RunningLoad.start(checkedClients(ready, step))) {
      WarmUp.Outcome warm = ready.warmUp().settle(load, step);
      var meter = new CostMeter(ready.server(), load.answered());
      var sampler = new ConditionsSampler(ready, generator);
      var series = new TimeSeries(ready.server(), timeline);
      RunningLoad.Windows window = load.window(timeline.length());
      series.play();
      window.awaitEnd();
      WindowConditions conditions = sampler.next(Duration.ZERO);
      CostMeter.Result costs = meter.stop(load.answered());
      LevelSummaries summaries = window.summaries();
      LevelResult result = series.result(summaries, labels);
      Row total = conditions.describe(result.total(), summaries.total().delivered());
      total = withMemory(warm.mark(costs.describe(total)), ready.server().memory());
      series.recover();
      return noteOverload(result.withTotal(total));
    }
  }

  /** For a user's jar, returns the step with just enough connections to make requests queue. */
  Step saturating(Step step) throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    if (underTest.launch().userJar().isEmpty()) {
      return step;
    }
    Step saturating = Saturation.of(step, underTest.clients(readyFor(step), step));
    overloaded = true;
    return saturating;
  }

  private LevelResult hold(Step step, Duration time, Row labels)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    Instance ready = readyFor(step);
    Row row = ready.heldRequests().hold(underTest.clients(ready, step), step.level(), time, labels);
    return LevelResult.of(row);
  }

  private Instance readyFor(Step step)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    if (overloaded) {
      overloaded = false;
      underTest.recover();
    }
    return underTest.readyFor(step);
  }

  private LevelResult noteOverload(LevelResult result) {
    overloaded = result.showsOverload();
    return result;
  }

  private LevelClients checkedClients(Instance ready, Step step)
      throws IOException, InterruptedException, WrongAnswer {
    ClientPlans plans = underTest.clients(ready, step);
    long answerBytes = plans.check(step.level());
    return plans.levelClients(step.level(), answerBytes).spreadOver(step.backendDelay());
  }

  /** Polling needs a core that no server, backend or other generator thread is waiting for. */
  private LevelClients pollingIfPossible(LevelClients clients) {
    boolean possible =
        generator.isOnOtherCores()
            && underTest.launch().needs().isEmpty()
            && clients.isOneClosedLoop();
    return possible ? clients.polling() : clients;
  }

  static Row withMemory(Row row, MemoryUsage memory) {
    return row.with(Column.RSS_MIB, memory.rssMib())
        .with(Column.HEAP_LIVE_MIB, Objects.requireNonNullElse(memory.heapLiveMib(), Double.NaN))
        .with(Column.FOOTPRINT_MIB, Objects.requireNonNullElse(memory.footprintMib(), Double.NaN))
        .with(Column.THREADS, memory.threads());
  }
}
