package dev.threeply.hosting.supervisor;

import static java.util.Objects.requireNonNull;

import dev.threeply.formats.results.Secrets;
import dev.threeply.hosting.HostRequest;
import dev.threeply.hosting.MemoryUsage;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.hosting.ServerSample;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A contestant that runs. After its first failure it is stopped, and that failure is its answer.
 */
final class SupervisedServer implements AutoCloseable {
  private final HostRequest.Started started;
  private final CounterReader meter;
  private final MemoryProbe probe;
  private final Duration grace;
  private final AtomicReference<@Nullable ServerFailed> failure = new AtomicReference<>();
  private boolean stopped;

  SupervisedServer(
      HostRequest.Started started, CounterReader meter, MemoryProbe probe, Duration grace) {
    this.started = started;
    this.meter = meter;
    this.probe = probe;
    this.grace = grace;
  }

  HostRequest.Started started() {
    return started;
  }

  ServerSample sample() throws ServerFailed, InterruptedException {
    ServerSample sample = meter.sample();
    checkAlive();
    Optional<String> unplanned = meter.unplanned();
    if (unplanned.isPresent()) {
      String need = unplanned.get();
      throw failed(
          FailureMessages.of(
              "it started a %s on its own cores: add \"%s\" to the scenario's needs"
                  .formatted(need, need),
              log()));
    }
    return sample;
  }

  MemoryUsage memory() throws ServerFailed, IOException, InterruptedException {
    checkAlive();
    try {
      MemoryUsage memory = probe.measure(meter.process());
      checkAlive();
      return memory;
    } catch (TimeoutException e) {
      throw failed(FailureMessages.of("hung: " + e.getMessage() + ", so it was killed", log()));
    }
  }

  void slowBackendBy(Duration extra) throws ServerFailed, InterruptedException {
    checkAlive();
    meter.surroundings().slowBackendBy(extra);
  }

  String log() {
    return Secrets.redact(meter.process().log().text());
  }

  private void checkAlive() throws ServerFailed, InterruptedException {
    ServerFailed earlier = failure.get();
    if (earlier != null) {
      throw earlier;
    }
    Optional<String> dead = meter.dead();
    // The JDK learns the exit status a moment after the kernel shows the death.
    if (meter.process().waitFor(dead.isPresent() ? Duration.ofSeconds(1) : Duration.ZERO)) {
      throw failed(FailureMessages.whileRunning(meter.process()));
    }
    if (dead.isPresent()) {
      throw failed(FailureMessages.lost(dead.get(), meter.process()));
    }
  }

  private ServerFailed failed(ServerFailed cause) {
    failure.compareAndSet(null, cause);
    stop(Duration.ZERO);
    return requireNonNull(failure.get());
  }

  @Override
  public void close() {
    failure.compareAndSet(null, new ServerFailed("the server has been stopped", ""));
    stop(grace);
  }

  private synchronized void stop(Duration patience) {
    if (!stopped) {
      stopped = true;
      meter.process().stop(patience);
      meter.jvms().forEach(MemoryProbe::tidyAfter);
      meter.surroundings().close();
    }
  }
}
