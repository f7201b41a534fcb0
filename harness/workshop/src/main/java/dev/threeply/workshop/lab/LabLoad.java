package dev.threeply.workshop.lab;

import dev.threeply.generator.LoadRun;
import dev.threeply.generator.accounting.Exchange;
import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.plan.Target;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The workload's clients at one engine, for as long as the sliders stand still. */
final class LabLoad implements AutoCloseable {
  /** Clients that begin together move in waves, which a one-second figure would show as noise. */
  private static final int GROUPS = 5;

  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final List<LoadRun> runs = new ArrayList<>();
  private Tally tally = new Tally();
  private long since = System.nanoTime();

  void start(URI server, Controls controls) throws IOException, InterruptedException {
    Plan plan =
        Plan.of(Target.of(server + controls.workload().path(controls.waitMs())))
            .withTimeout(TIMEOUT);
    int groups = controls.keepsRate() ? 1 : Math.min(GROUPS, controls.connections());
    for (int i = 0; i < groups; i++) {
      Plan group = plan.withConnections((controls.connections() + i) / groups);
      runs.add(
          LoadRun.open(
              controls.keepsRate() ? group.withPace(new Pace.Even(controls.rate())) : group,
              this::ended));
    }
    for (LoadRun run : runs) {
      run.awaitConnections();
    }
    for (LoadRun run : runs) {
      run.begin();
      Thread.sleep(controls.waitTime().dividedBy(groups));
    }
    take();
  }

  private synchronized void ended(Exchange exchange) {
    tally.add(exchange);
  }

  /** What has ended since the last call. */
  synchronized Tally take() {
    Tally taken = tally;
    long now = System.nanoTime();
    taken.seconds = (now - since) / 1e9;
    tally = new Tally();
    since = now;
    return taken;
  }

  @Override
  public void close() {
    runs.forEach(LoadRun::close);
  }
}
