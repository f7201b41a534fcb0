package dev.threeply.workshop.lab;

import dev.threeply.generator.LoadRun;
import dev.threeply.generator.plan.Plan;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A fault's own requests at one engine: one each second, or none. */
final class FaultLoad implements AutoCloseable {
  private static final Duration HEAD_START = Duration.ofMillis(50);

  private Fault fault = Fault.NONE;
  private @Nullable LoadRun run;
  private long began;

  /** Does nothing if this fault is already on. */
  synchronized void inject(Fault wanted, URI server) throws IOException, InterruptedException {
    if (wanted == fault) {
      return;
    }
    close();
    Optional<Plan> requests = wanted.requests(server);
    run = requests.isPresent() ? LoadRun.start(requests.get()) : null;
    began = System.nanoTime();
    fault = wanted;
  }

  /** How long it is until the engine has just begun on the fault's next request, if it has any. */
  synchronized Duration untilNextRequest() {
    long due = began + HEAD_START.toNanos() - System.nanoTime();
    return Duration.ofNanos(run == null ? 0 : Math.floorMod(due, Duration.ofSeconds(1).toNanos()));
  }

  @Override
  public synchronized void close() {
    if (run != null) {
      run.close();
    }
    run = null;
    fault = Fault.NONE;
  }
}
