package dev.threeply.hosting.supervisor;

import static java.util.Objects.requireNonNull;

import dev.threeply.formats.results.Secrets;
import dev.threeply.hosting.HostRequest;
import dev.threeply.hosting.MemoryUsage;
import dev.threeply.hosting.ServerCosts;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.hosting.ServerSample;
import dev.threeply.machine.ProcessStat;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A running engine or peer. Its first failure stops it, and every later request gets that failure.
 */
final class SupervisedServer implements AutoCloseable {
  private final HostRequest.Started started;
  private final ProcessGroup process;
  private final ServerDependencies dependencies;
  private final CounterReader counters;
  private final MemoryProbe probe;
  private final Duration grace;
  private final AtomicReference<@Nullable ServerFailed> failure = new AtomicReference<>();
  private boolean stopped;

  SupervisedServer(
      HostRequest.Started started,
      ProcessGroup process,
      ServerDependencies dependencies,
      CounterReader counters,
      MemoryProbe probe,
      Duration grace) {
    this.started = started;
    this.process = process;
    this.dependencies = dependencies;
    this.counters = counters;
    this.probe = probe;
    this.grace = grace;
  }

  HostRequest.Started started() {
    return started;
  }

  ServerSample sample() throws ServerFailed, InterruptedException {
    ServerSample sample = counters.sample(dependencies.cpuNanos());
    checkAlive();
    Optional<String> ownDependency = counters.ownDependency();
    if (ownDependency.isPresent()) {
      String need = ownDependency.get();
      throw failed(
          new ServerFailed(
              "it started a %s on its own cores: add \"%s\" to the scenario's needs"
                  .formatted(need, need),
              log()));
    }
    return sample;
  }

  ServerCosts costs() throws ServerFailed, InterruptedException {
    checkAlive();
    return counters.costs();
  }

  /**
   * The JVM to profile: the last of its processes, since a launcher comes before what it starts.
   */
  ProcessHandle jvm() throws ServerFailed, InterruptedException {
    checkAlive();
    if (counters.jvms().isEmpty()) {
      throw new ServerFailed("only a JVM can be profiled", "");
    }
    return counters.jvms().getLast();
  }

  int connections() throws ServerFailed, InterruptedException {
    checkAlive();
    return counters.connections(started.port());
  }

  MemoryUsage memory() throws ServerFailed, IOException, InterruptedException {
    checkAlive();
    try {
      MemoryUsage memory = probe.measure(process);
      checkAlive();
      return memory;
    } catch (TimeoutException e) {
      throw failed(new ServerFailed("hung: " + e.getMessage() + ", so it was killed", log()));
    }
  }

  void slowBackendBy(Duration extra) throws ServerFailed, InterruptedException {
    checkAlive();
    dependencies.slowBackendBy(extra);
  }

  String log() {
    return Secrets.redactServerText(
        process.isRunning() ? process.log().text() : process.log().finalText());
  }

  private void checkAlive() throws ServerFailed, InterruptedException {
    ServerFailed earlier = failure.get();
    if (earlier != null) {
      throw earlier;
    }
    boolean whole =
        process.isRunning() && counters.jvms().stream().allMatch(ProcessStat::isRunning);
    Optional<String> dead = whole ? dependencies.dead() : Optional.of("one of its processes");
    // The JDK learns the exit status a moment after the kernel shows the death.
    if (process.waitFor(dead.isPresent() ? Duration.ofSeconds(1) : Duration.ZERO)) {
      throw failed(FailureMessages.whileRunning(process));
    }
    if (dead.isPresent()) {
      throw failed(FailureMessages.lost(dead.get(), process));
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

  private synchronized void stop(Duration timeToExit) {
    if (!stopped) {
      stopped = true;
      process.stop(timeToExit);
      counters.jvms().forEach(MemoryProbe::deleteAttachSocket);
      dependencies.close();
    }
  }
}
