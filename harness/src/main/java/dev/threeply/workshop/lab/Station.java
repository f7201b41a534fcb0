package dev.threeply.workshop.lab;

import dev.threeply.load.Plan;
import dev.threeply.load.Run;
import dev.threeply.machine.ProcessTree;
import dev.threeply.serve.ServeOptions;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One of the three columns of the lab: an engine, and the load on it. */
final class Station implements AutoCloseable {
  /** What ended since the last reading, and the engine's process now. */
  record Reading(String engine, Tally tally, double rssMib, int threads) {
    Reading followedBy(Reading next) {
      return new Reading(engine, tally.plus(next.tally), next.rssMib, next.threads);
    }
  }

  final String engine;
  final Seat seat;
  private final ServeOptions options;
  private Traffic traffic = new Traffic();
  private @Nullable Run faults;
  private @Nullable URI url;

  Station(ServeOptions options) throws IOException {
    this.engine = options.engine();
    this.options = options;
    this.seat = new Seat();
  }

  void load(Controls controls) throws IOException, InterruptedException {
    inject(Fault.NONE);
    traffic.close();
    url = seat.serve(options.with("threads", controls.threads()));
    traffic = new Traffic();
    traffic.start(url, controls);
  }

  void inject(Fault fault) throws IOException, InterruptedException {
    if (faults != null) {
      faults.close();
    }
    Optional<Plan> requests = Optional.ofNullable(url).flatMap(fault::requests);
    faults = requests.isPresent() ? Run.start(requests.get()) : null;
  }

  Reading read() {
    var use = ProcessTree.sample(seat.pid());
    return new Reading(
        engine,
        traffic.take(),
        use.map(u -> u.rssBytes() / (double) (1 << 20)).orElse(0.0),
        use.map(u -> u.threads()).orElse(0));
  }

  @Override
  public void close() {
    traffic.close();
    if (faults != null) {
      faults.close();
    }
    seat.close();
  }
}
