package dev.threeply.host.supervisor;

import static java.util.Objects.requireNonNull;

import dev.threeply.host.Memory;
import dev.threeply.host.Question;
import dev.threeply.host.Sample;
import dev.threeply.host.ServerFailed;
import dev.threeply.results.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A contestant that runs. After its first failure it is stopped, and that failure is its answer.
 */
final class Contender implements AutoCloseable {
  private final Question.Started started;
  private final Meter meter;
  private final MemoryProbe probe;
  private final Duration grace;
  private final AtomicReference<@Nullable ServerFailed> failure = new AtomicReference<>();
  private boolean stopped;

  Contender(Question.Started started, Meter meter, MemoryProbe probe, Duration grace) {
    this.started = started;
    this.meter = meter;
    this.probe = probe;
    this.grace = grace;
  }

  Question.Started started() {
    return started;
  }

  Sample sample() throws ServerFailed, InterruptedException {
    Sample sample = meter.sample();
    checkAlive();
    Optional<String> unplanned = meter.unplanned();
    if (unplanned.isPresent()) {
      String need = unplanned.get();
      throw failed(
          Failures.of(
              "it started a %s on its own cores: add \"%s\" to the scenario's needs"
                  .formatted(need, need),
              log()));
    }
    return sample;
  }

  Memory memory() throws ServerFailed, IOException, InterruptedException {
    checkAlive();
    try {
      Memory memory = probe.measure(meter.process());
      checkAlive();
      return memory;
    } catch (TimeoutException e) {
      throw failed(Failures.of("hung: " + e.getMessage() + ", so it was killed", log()));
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
      throw failed(Failures.whileRunning(meter.process()));
    }
    if (dead.isPresent()) {
      throw failed(Failures.lost(dead.get(), meter.process()));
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
