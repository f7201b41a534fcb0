package dev.threeply.compare;

import dev.threeply.compare.scenario.Level;
import dev.threeply.compare.scenario.Procedure;
import dev.threeply.compare.scenario.TrafficSpec;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.generator.LoadRun;
import dev.threeply.generator.accounting.Figures;
import dev.threeply.generator.accounting.WindowSummary;
import dev.threeply.hosting.LaunchRequest;
import dev.threeply.hosting.MemoryUsage;
import dev.threeply.hosting.RunningServer;
import dev.threeply.hosting.ServerFailed;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;

/** One running server, and the ways to measure a level on it: check, connect, warm, measure. */
final class LevelMeasurement implements AutoCloseable {
  private final LaunchRequest launch;
  private final RunningServer server;
  private final GeneratorPlacement generator;
  private final WarmUp warmUp;
  private final HeldRequests heldRequests;
  private final Set<String> primed = new HashSet<>();

  LevelMeasurement(LaunchRequest launch, RunningServer server, GeneratorPlacement generator) {
    this.launch = launch;
    this.server = server;
    this.generator = generator;
    this.warmUp = new WarmUp(server);
    this.heldRequests = new HeldRequests(server);
  }

  RunningServer server() {
    return server;
  }

  /** Returns the step's rows. A search adds its probes to {@code results} on the way. */
  LevelResult measure(Step step, Row labels, Repeats repeats, RunResults results)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    if (primed.add(step.variant().name())) {
      warmUp.prime(clients(step), step.level());
    }
    LevelResult measured =
        switch (step.variant().procedure()) {
          case Procedure.Steady(Duration window) ->
              repeats.untilQuiet(() -> steady(step, window, labels));
          case Procedure.Batches batches ->
              repeats.untilQuiet(() -> batches(step, batches, labels));
          case Procedure.Timeline timeline ->
              repeats.untilQuiet(() -> timeline(step, timeline, labels));
          case Procedure.Search goal -> search(step, goal, labels, repeats, results);
          case Procedure.Hold(Duration time) ->
              LevelResult.of(heldRequests.measure(clients(step), step.level(), time, labels));
        };
    return Bound.of(launch, step).map(bound -> measured.withTotal(bound::beside)).orElse(measured);
  }

  private LevelResult steady(Step step, Duration least, Row labels)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    Level level = step.level();
    TrafficSpec traffic = step.variant().traffic();
    if (level.idle() > 0) {
      // Ending thousands of threads takes seconds, in which new connections would go unanswered.
      IdleWait.await(server);
    }
    LevelClients levelClients = checkedClients(step);
    // Polling needs a core that no server, backend or other generator thread is waiting for.
    boolean alone =
        generator.isOnOtherCores() && launch.needs().isEmpty() && levelClients.isOneClosedLoop();
    try (RunningLoad load = RunningLoad.start(alone ? levelClients.polling() : levelClients)) {
      WarmUp.Outcome warm = warmUp.settle(load, traffic, level);
      Duration length = Collections.max(List.of(least, warm.round()));
      Watched watched = watch(load, length);
      if (warm.steady() && watched.conditions().isCompilingOnFullCores()) {
        watched = watch(load, length); // the first was still warm-up
      }
      WindowConditions conditions = watched.conditions();
      LevelSummaries summaries = watched.window().summaries();
      MemoryUsage memory = server.memory();
      Figures own = summaries.ownTotal();
      return summaries
          .measurement(labels)
          .withTotal(row -> conditions.describe(warm.mark(row), summaries.total().delivered()))
          .withTotal(row -> with(memory, row))
          .withTotal(
              row ->
                  level.rate().isPresent()
                      ? row
                      : LittlesLaw.check(row, own, level.connections(), traffic.think()));
    }
  }

  private record Watched(RunningLoad.Windows window, WindowConditions conditions) {}

  private Watched watch(RunningLoad load, Duration length)
      throws InterruptedException, ServerFailed {
    var watch = new Watch(server, generator);
    RunningLoad.Windows window = load.window(length);
    window.awaitEnd();
    return new Watched(window, watch.end(window.polled()));
  }

  /** A batch takes its load with it, so memory is measured under the same load afterwards. */
  private LevelResult batches(Step step, Procedure.Batches batches, Row labels)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    WarmUp.Outcome warm;
    try (RunningLoad load = connect(step)) {
      warm = warmUp.settle(load, step.variant().traffic(), step.level());
    }
    var watch = new Watch(server, generator);
    List<WindowSummary> each = new ArrayList<>();
    while (each.size() < batches.count()) {
      each.add(LoadRun.batch(clients(step).main(step.level()), batches.requests()));
    }
    WindowConditions conditions = watch.end();
    long responses = each.stream().mapToLong(batch -> batch.total().ok()).sum();
    try (RunningLoad load = connect(step)) {
      load.window(warm.round()).awaitEnd();
      MemoryUsage memory = server.memory();
      return median(each, labels)
          .withTotal(row -> with(memory, conditions.describe(warm.mark(row), responses)));
    }
  }

  /** The slower of two middle batches. A failure in any batch is flagged. */
  private static LevelResult median(List<WindowSummary> batches, Row labels) {
    WindowSummary middle =
        batches.stream()
            .sorted(Comparator.comparingDouble(batch -> batch.total().requestsPerSecond()))
            .toList()
            .get((batches.size() - 1) / 2);
    long failed = batches.stream().mapToLong(b -> b.total().started() - b.total().ok()).sum();
    String note = "median of %s batches, with %s failed in all".formatted(batches.size(), failed);
    return new LevelSummaries(List.of(middle), List.of())
        .measurement(labels)
        .withTotal(row -> LevelResult.noted(failed > 0 ? row.flagged(Flag.ERRORS) : row, note));
  }

  private LevelResult timeline(Step step, Procedure.Timeline timeline, Row labels)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    try (RunningLoad load = connect(step)) {
      WarmUp.Outcome warm = warmUp.settle(load, step.variant().traffic(), step.level());
      var watch = new Watch(server, generator);
      var series = new TimeSeries(server, timeline);
      RunningLoad.Windows window = load.window(timeline.length());
      series.play();
      window.awaitEnd();
      WindowConditions conditions = watch.end();
      LevelSummaries summaries = window.summaries();
      MemoryUsage memory = server.memory();
      series.recover();
      return series
          .measurement(summaries, labels)
          .withTotal(row -> conditions.describe(warm.mark(row), summaries.total().delivered()))
          .withTotal(row -> with(memory, row));
    }
  }

  /** No rate can be kept that the same connections don't reach when they ask without pause. */
  private LevelResult search(
      Step step, Procedure.Search goal, Row labels, Repeats repeats, RunResults results)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    Row flatOut = repeats.untilQuiet(() -> steady(step, goal.window(), labels)).total();
    var search = new CapacitySearch(goal, flatOut.number(Column.REQUESTS_PER_SECOND).orElse(0));
    for (OptionalDouble rate = search.next(); rate.isPresent(); rate = search.next()) {
      var probe = new Step(step.variant(), step.level().atRate(rate.getAsDouble()));
      Row atRate = labels.with(Column.RATE, rate.getAsDouble()).with(Column.GOAL, goal.goal());
      LevelResult measured = repeats.untilQuiet(() -> steady(probe, goal.window(), atRate));
      results.add(measured);
      search.add(measured.total());
    }
    return LevelResult.of(search.result(labels));
  }

  private RunningLoad connect(Step step) throws IOException, InterruptedException, WrongAnswer {
    return RunningLoad.start(checkedClients(step));
  }

  private LevelClients checkedClients(Step step)
      throws IOException, InterruptedException, WrongAnswer {
    ClientPlans clients = clients(step);
    long answerBytes = clients.check(step.level());
    return clients.levelClients(step.level(), answerBytes);
  }

  private ClientPlans clients(Step step) {
    return new ClientPlans(step.variant().traffic(), server.address(), generator.threads(launch));
  }

  static Row with(MemoryUsage memory, Row row) {
    return row.with(Column.RSS_MIB, memory.rssMib())
        .with(Column.HEAP_LIVE_MIB, Objects.requireNonNullElse(memory.heapLiveMib(), Double.NaN))
        .with(Column.FOOTPRINT_MIB, Objects.requireNonNullElse(memory.footprintMib(), Double.NaN))
        .with(Column.THREADS, memory.threads());
  }

  @Override
  public void close() {
    try (server) {
      heldRequests.close();
    }
  }
}
