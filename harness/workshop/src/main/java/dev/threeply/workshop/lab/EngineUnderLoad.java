package dev.threeply.workshop.lab;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.threeply.machine.ProcessUsage;
import dev.threeply.serve.ServeOptions;
import dev.threeply.workshop.timeline.Timeline;
import java.io.IOException;
import java.lang.System.Logger;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One engine and the load on it. A thread of its own keeps both as the settings say, and replaces
 * the process if it ends. So a slow or dead engine holds up neither the page nor the other two.
 */
final class EngineUnderLoad implements AutoCloseable {
  private static final Logger LOG = System.getLogger(EngineUnderLoad.class.getName());
  private static final int CHECK_MS = 100;

  /**
   * What the engine should be doing.
   *
   * @param restarts rises whenever server and load have to start afresh
   */
  record Wanted(Controls controls, int restarts) {}

  private record Running(int restarts, URI backend, URI url, LabLoad load) {}

  final String name;
  private final ServeOptions options;
  private final Supplier<Wanted> wanted;
  private final LabBackend backend;
  private final Consumer<String> onDeath;
  private final FaultLoad faults = new FaultLoad();
  private final ScheduledExecutorService supervisor = Executors.newSingleThreadScheduledExecutor();
  private volatile EngineProcess process;
  private volatile @Nullable Running running;
  private volatile boolean dead;

  EngineUnderLoad(
      ServeOptions options, Supplier<Wanted> wanted, LabBackend backend, Consumer<String> onDeath)
      throws IOException {
    this.name = options.engine();
    this.options = options;
    this.wanted = wanted;
    this.backend = backend;
    this.onDeath = onDeath;
    this.process = new EngineProcess(name);
  }

  /** Returns once the engine is under load. */
  void start() throws IOException, InterruptedException {
    applySettings();
    var _ = supervisor.scheduleWithFixedDelay(this::supervise, CHECK_MS, CHECK_MS, MILLISECONDS);
  }

  private void supervise() {
    try {
      applySettings();
    } catch (IOException | RuntimeException e) {
      if (!supervisor.isShutdown()) {
        LOG.log(Logger.Level.WARNING, name + " is started again: " + e.getMessage());
      }
      process.close();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void applySettings() throws IOException, InterruptedException {
    if (supervisor.isShutdown()) {
      return;
    }
    if (!process.isAlive()) {
      stopLoad();
      dead = true;
      onDeath.accept(name);
      process.close();
      process = new EngineProcess(name);
    }
    Wanted now = wanted.get();
    Controls controls = now.controls();
    URI upstream = backend.withDelay(controls.fault().backendDelay());
    Running run = running;
    if (run == null || run.restarts() != now.restarts() || !run.backend().equals(upstream)) {
      stopLoad();
      URI url =
          process.serve(options.with("threads", controls.threads()).with("upstream", upstream));
      run = new Running(now.restarts(), upstream, url, LabLoad.start(url, controls));
      running = run;
    }
    faults.inject(controls.fault(), run.url());
  }

  private void stopLoad() {
    Running run = running;
    running = null;
    faults.close();
    if (run != null) {
      run.load().close();
    }
  }

  /** Never waits for the engine. */
  Reading read(Wanted now) {
    Running run = running;
    Optional<ProcessUsage> usage = process.usage();
    if (usage.isEmpty()) {
      return Reading.Missing.DEAD;
    }
    if (run != null
        && run.restarts() == now.restarts()
        && run.load().read(now.controls().waitWithFault(), usage.get())
            instanceof Reading.Live live) {
      dead = false;
      return live;
    }
    return dead ? Reading.Missing.DEAD : Reading.Missing.STARTING;
  }

  /**
   * Follows three more requests for the path. They are sent just behind a fault's own request, so
   * that its effect shows. The timeline is empty if the engine doesn't answer them.
   */
  Timeline capture(String path) throws InterruptedException {
    try {
      applySettings();
      Thread.sleep(faults.untilNextRequest());
      return process.capture(path);
    } catch (IOException _) {
      return new Timeline(List.of(), List.of());
    }
  }

  @Override
  public void close() {
    supervisor.shutdownNow();
    process.close(); // ends a call that the supervisor may be waiting for
    synchronized (this) {
      stopLoad();
      process.close();
    }
  }
}
