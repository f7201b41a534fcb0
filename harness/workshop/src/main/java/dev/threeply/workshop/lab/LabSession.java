package dev.threeply.workshop.lab;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.threeply.api.Step;
import dev.threeply.machine.CoreTimes;
import dev.threeply.machine.CoreUse;
import dev.threeply.machine.Pinning;
import dev.threeply.serve.Backend;
import dev.threeply.serve.Cleanup;
import dev.threeply.serve.CpuSpeed;
import dev.threeply.serve.Engines;
import dev.threeply.serve.Jvm;
import dev.threeply.serve.ServeOptions;
import dev.threeply.workshop.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The three engines under one set of controls, read twice a second. */
final class LabSession {
  private static final int TICK_MS = 500;
  private static final int TICKS_SHOWN = 80;

  /** One engine over the last second. */
  record Figures(double rate, @Nullable Double p99, double memory, int threads, long failed) {}

  record Tick(double seconds, List<Figures> engines) {}

  /** All that the page shows. {@code busyPercent} is of all cores, and null outside Linux. */
  record State(
      Controls controls,
      Controls.Maximums most,
      String pace,
      int cores,
      @Nullable Double busyPercent,
      List<Tick> ticks) {}

  private final Controls.Maximums most = Controls.Maximums.here();

  private final Backend backend;
  private final List<EngineUnderLoad> engines = new ArrayList<>();
  private final LabRecorder recorder = new LabRecorder();
  private final Deque<Tick> ticks = new ArrayDeque<>();
  private final long began = System.nanoTime();
  private Controls controls = most.defaults();
  private List<EngineUnderLoad.Reading> lastReadings = List.of();
  private CoreTimes lastCoreTimes = CoreTimes.now();
  private long count;
  private long loadedAt = began;
  private volatile State state = state(null);

  /** What it starts goes into {@code cleanup}, so that a failure half way leaves nothing. */
  LabSession(Cleanup cleanup) throws IOException, InterruptedException {

    ServeOptions options =
        ServeOptions.DEFAULT
            .with("port", 0)
            .with("grace", "20ms")
            .with("cpu-speed", CpuSpeed.measure());
    backend =
        cleanup.add(Backend.start(Jvm.plain().withOptions(EngineProcess.JVM_OPTIONS), options));
    for (String name : Engines.HEADLINE) {
      engines.add(
          cleanup.add(
              new EngineUnderLoad(options.with("engine", name).with("upstream", backend.url()))));
    }
    onEachEngine(engine -> load(engine, controls));
    recorder.begin(controls);
    ScheduledExecutorService clock = cleanup.add(Executors.newSingleThreadScheduledExecutor());
    var _ = clock.scheduleWithFixedDelay(this::tick, TICK_MS, TICK_MS, MILLISECONDS);
  }

  State state() {
    return state;
  }

  synchronized void set(Controls wanted) throws IOException, InterruptedException {
    wanted.check(most);
    if (!wanted.with(Fault.NONE).equals(controls.with(Fault.NONE))) {
      onEachEngine(engine -> load(engine, wanted));
      lastReadings = List.of();
      loadedAt = System.nanoTime();
    }
    backend.slowBy(wanted.fault().backendDelay());
    for (EngineUnderLoad engine : engines) {
      engine.inject(wanted.fault());
    }
    controls = wanted;
    recorder.begin(wanted);
    state = state(state.busyPercent());
  }

  /** Sends three more requests to each engine, beside the load, and follows them. */
  List<ExplainedTimeline> capture() throws IOException, InterruptedException {
    Controls now = state.controls();
    String path = now.workload().path(now.waitMs());
    List<Timeline> timelines = onEachEngine(engine -> engine.process.capture(path));
    List<ExplainedTimeline> explained = new ArrayList<>();
    for (int i = 0; i < timelines.size(); i++) {
      explained.add(
          ExplainedTimeline.of(Engines.HEADLINE.get(i), now.workload(), timelines.get(i)));
    }
    return explained;
  }

  synchronized Path save(Path folder) throws IOException {
    return recorder.save(folder);
  }

  private synchronized void tick() {
    if (System.nanoTime() - loadedAt < MILLISECONDS.toNanos(TICK_MS)) {
      return; // too little of the new load to judge it by
    }
    List<EngineUnderLoad.Reading> readings = engines.stream().map(EngineUnderLoad::read).toList();
    List<EngineUnderLoad.Reading> second =
        lastReadings.isEmpty()
            ? readings
            : IntStream.range(0, readings.size())
                .mapToObj(i -> lastReadings.get(i).followedBy(readings.get(i)))
                .toList();
    lastReadings = readings;
    double seconds = (System.nanoTime() - began) / 1e9;
    recorder.add(readings);
    if (++count % 2 == 0) {
      recorder.addSecond((long) seconds, second);
    }
    ticks.add(new Tick(seconds, second.stream().map(LabSession::figures).toList()));
    if (ticks.size() > TICKS_SHOWN) {
      ticks.remove();
    }
    CoreTimes now = CoreTimes.now();
    state =
        state(
            now.since(lastCoreTimes, Pinning.allowedCores())
                .map(CoreUse::busyPercent)
                .orElse(null));
    lastCoreTimes = now;
  }

  private State state(@Nullable Double busyPercent) {
    return new State(
        controls,
        most,
        controls.pace(),
        Runtime.getRuntime().availableProcessors(),
        busyPercent,
        List.copyOf(ticks));
  }

  private static Figures figures(EngineUnderLoad.Reading reading) {
    Tally tally = reading.tally();
    return new Figures(
        tally.rate(),
        tally.p99Millis(),
        reading.rssMib(),
        reading.threads(),
        tally.errors + tally.timeouts);
  }

  private static EngineUnderLoad load(EngineUnderLoad engine, Controls controls)
      throws IOException, InterruptedException {
    engine.load(controls);
    return engine;
  }

  private <T> List<T> onEachEngine(Step<EngineUnderLoad, T> work)
      throws IOException, InterruptedException {
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      List<T> results = new ArrayList<>();
      for (Future<T> result :
          engines.stream().map(s -> threads.submit(() -> work.apply(s))).toList()) {
        results.add(result.get());
      }
      return results;
    } catch (ExecutionException e) {
      throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
    }
  }
}
