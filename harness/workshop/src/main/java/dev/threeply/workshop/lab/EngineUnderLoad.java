package dev.threeply.workshop.lab;

import dev.threeply.generator.LoadRun;
import dev.threeply.generator.plan.Plan;
import dev.threeply.machine.ProcessTree;
import dev.threeply.serve.ServeOptions;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One of the three columns of the lab: an engine, and the load on it. */
final class EngineUnderLoad implements AutoCloseable {
  /** What ended since the last reading, and the engine's process now. */
  record Reading(String engine, Tally tally, double rssMib, int threads) {
    Reading followedBy(Reading next) {
      return new Reading(engine, tally.plus(next.tally), next.rssMib, next.threads);
    }
  }

  final String engine;
  final EngineProcess process;
  private final ServeOptions options;
  private LabLoad clients = new LabLoad();
  private @Nullable LoadRun faults;
  private @Nullable URI url;

  EngineUnderLoad(ServeOptions options) throws IOException {
    this.engine = options.engine();
    this.options = options;
    this.process = new EngineProcess();
  }

  void load(Controls controls) throws IOException, InterruptedException {
    inject(Fault.NONE);
    clients.close();
    url = process.serve(options.with("threads", controls.threads()));
    clients = new LabLoad();
    clients.start(url, controls);
  }

  void inject(Fault fault) throws IOException, InterruptedException {
    if (faults != null) {
      faults.close();
    }
    Optional<Plan> requests = Optional.ofNullable(url).flatMap(fault::requests);
    faults = requests.isPresent() ? LoadRun.start(requests.get()) : null;
  }

  Reading read() {
    var use = ProcessTree.sample(process.pid());
    return new Reading(
        engine,
        clients.take(),
        use.map(u -> u.rssBytes() / (double) (1 << 20)).orElse(0.0),
        use.map(u -> u.threads()).orElse(0));
  }

  @Override
  public void close() {
    clients.close();
    if (faults != null) {
      faults.close();
    }
    process.close();
  }
}
