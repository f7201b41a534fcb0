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

/** The three stations under one set of controls, read twice a second. */
final class LabSession {
  private static final int TICK_MS = 500;
  private static final int TICKS_SHOWN = 80;

  /** One engine over the last second. */
  record Figures(double rate, @Nullable Double p99, double memory, int threads, long failed) {}

  record Tick(double seconds, List<Figures> engines) {}

  /** All that the page shows. {@code busyPercent} is of all cores, and null outside Linux. */
  record State(
      Controls controls,
      Controls.Most most,
      String pace,
      int cores,
      @Nullable Double busyPercent,
      List<Tick> ticks) {}

  private final Controls.Most most = Controls.Most.here();

  private final Backend backend;
  private final List<EngineUnderLoad> stations = new ArrayList<>();
  private final LabRecorder journal = new LabRecorder();
  private final Deque<Tick> ticks = new ArrayDeque<>();
  private final long began = System.nanoTime();
  private Controls controls = most.toBeginWith();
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
    for (String engine : Engines.HEADLINE) {
      stations.add(
          cleanup.add(
              new EngineUnderLoad(options.with("engine", engine).with("upstream", backend.url()))));
    }
    atEach(station -> load(station, controls));
    journal.begin(controls);
    ScheduledExecutorService clock = cleanup.add(Executors.newSingleThreadScheduledExecutor());
    var _ = clock.scheduleWithFixedDelay(this::tick, TICK_MS, TICK_MS, MILLISECONDS);
  }

  State state() {
    return state;
  }

  synchronized void set(Controls wanted) throws IOException, InterruptedException {
    wanted.check(most);
    if (!wanted.with(Fault.NONE).equals(controls.with(Fault.NONE))) {
      atEach(station -> load(station, wanted));
      lastReadings = List.of();
      loadedAt = System.nanoTime();
    }
    backend.slowBy(wanted.fault().backendDelay());
    for (EngineUnderLoad station : stations) {
      station.inject(wanted.fault());
    }
    controls = wanted;
    journal.begin(wanted);
    state = state(state.busyPercent());
  }

  /** Sends three more requests to each engine, beside the load, and follows them. */
  List<Walkthrough> capture() throws IOException, InterruptedException {
    Controls now = state.controls();
    String path = now.workload().path(now.waitMs());
    List<Timeline> timelines = atEach(station -> station.seat.capture(path));
    List<Walkthrough> walks = new ArrayList<>();
    for (int i = 0; i < timelines.size(); i++) {
      walks.add(Walkthrough.of(Engines.HEADLINE.get(i), now.workload(), timelines.get(i)));
    }
    return walks;
  }

  synchronized Path save(Path folder) throws IOException {
    return journal.save(folder);
  }

  private synchronized void tick() {
    if (System.nanoTime() - loadedAt < MILLISECONDS.toNanos(TICK_MS)) {
      return; // too little of the new load to judge it by
    }
    List<EngineUnderLoad.Reading> readings = stations.stream().map(EngineUnderLoad::read).toList();
    List<EngineUnderLoad.Reading> second =
        lastReadings.isEmpty()
            ? readings
            : IntStream.range(0, readings.size())
                .mapToObj(i -> lastReadings.get(i).followedBy(readings.get(i)))
                .toList();
    lastReadings = readings;
    double seconds = (System.nanoTime() - began) / 1e9;
    journal.add(readings);
    if (++count % 2 == 0) {
      journal.addSecond((long) seconds, second);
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

  private static EngineUnderLoad load(EngineUnderLoad station, Controls controls)
      throws IOException, InterruptedException {
    station.load(controls);
    return station;
  }

  private <T> List<T> atEach(Step<EngineUnderLoad, T> work)
      throws IOException, InterruptedException {
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      List<T> results = new ArrayList<>();
      for (Future<T> result :
          stations.stream().map(s -> threads.submit(() -> work.apply(s))).toList()) {
        results.add(result.get());
      }
      return results;
    } catch (ExecutionException e) {
      throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
    }
  }
}
