package dev.threeply.compare.measure;

import dev.threeply.compare.measure.Steadiness.Demands;
import dev.threeply.compare.measure.Steadiness.Reading;
import dev.threeply.compare.scenario.Level;
import dev.threeply.compare.scenario.TrafficSpec;
import dev.threeply.compare.schedule.Step;
import dev.threeply.compare.schedule.TimeEstimate;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.hosting.RunningServer;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.hosting.ServerSample;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Warms one server, for one variant and level after another. */
final class WarmUp {
  private static final Duration LONGEST = Duration.ofSeconds(20);
  private static final Duration LONGEST_PRIMING = Duration.ofSeconds(15);
  private static final Duration TICK = Duration.ofMillis(250);
  private static final Duration SPAN = Duration.ofMillis(500);
  private static final Duration FRESH = Duration.ofSeconds(3);
  private static final Duration FRESH_UNSEEN_JIT = Duration.ofSeconds(10);
  private static final Duration BRIEF_WAIT = Duration.ofMillis(1);
  private static final int PRIMING_CONNECTIONS = 4;
  private static final int MOST_PRIMING_CONNECTIONS = 128;

  /**
   * How a warm-up ended.
   *
   * @param round the time in which every connection had its turn
   * @param requestSeconds how long a request takes on average
   */
  record Outcome(boolean steady, Duration round, double requestSeconds) {
    Row mark(Row row) {
      return steady ? row : row.flagged(Flag.NOT_STEADY);
    }
  }

  private final RunningServer server;
  private final Set<String> primedVariants = new HashSet<>();

  /** Priming counts toward the limit of the first level after it. */
  private Duration primed = Duration.ZERO;

  WarmUp(RunningServer server) {
    this.server = server;
  }

  /**
   * Gets a variant's code compiled, on few connections. On a full core a compiler thread gets no
   * more time than any other, so a hundred busy threads would starve it, and a loop would not.
   */
  void prime(Step step, ClientPlans clients)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    boolean fresh = primedVariants.isEmpty();
    if (!primedVariants.add(step.variant().name())) {
      return;
    }
    Level light = light(clients.traffic(), step.level());
    clients.check(light);
    var demands = new Demands(fresh ? leastWhenFresh() : Duration.ZERO, SPAN, light.connections());
    try (RunningLoad load = RunningLoad.start(LevelClients.of(clients.priming(light)))) {
      primed = await(load, demands, LONGEST_PRIMING).elapsed();
    }
  }

  /** Cuts the wait to 1 ms if the routes take it as a parameter. Longer waits get more clients. */
  private static Level light(TrafficSpec traffic, Level first) {
    Duration wait = traffic.usesWait() ? BRIEF_WAIT : first.waitTime().orElse(Duration.ZERO);
    long wanted = PRIMING_CONNECTIONS * (1 + wait.toMillis());
    int most = Math.min(first.connections(), MOST_PRIMING_CONNECTIONS);
    return Level.of(Math.clamp(wanted, 1, most)).waiting(wait);
  }

  private Duration leastWhenFresh() throws ServerFailed {
    boolean isJvm = !server.jvmOptions().isEmpty();
    return isJvm && server.sample().server().compilerNanos() == null ? FRESH_UNSEEN_JIT : FRESH;
  }

  /** Waits with the level's own load on. */
  Outcome settle(RunningLoad load, TrafficSpec traffic, Level level)
      throws InterruptedException, ServerFailed {
    Duration pause = level.waitTime().orElse(Duration.ZERO).plus(traffic.think());
    int round = level.rate().isPresent() ? 1 : level.connections();
    var demands = new Demands(Duration.ZERO, Collections.max(List.of(SPAN, pause)), round);
    Steadiness seen = await(load, demands, LONGEST.minus(primed));
    primed = Duration.ZERO;
    // In a closed loop, Little's law gives the time of a request.
    double requestSeconds =
        level.rate().isPresent()
            ? TimeEstimate.seconds(pause)
            : level.connections() / seen.throughput() - TimeEstimate.seconds(traffic.think());
    return new Outcome(seen.isSteady(), seen.round(), requestSeconds);
  }

  /** A round always ends, since every request does by its timeout. */
  private Steadiness await(RunningLoad load, Demands demands, Duration limit)
      throws InterruptedException, ServerFailed {
    var seen = new Steadiness(demands);
    long began = System.nanoTime();
    long endedBefore = load.ended();
    ServerSample first = server.sample();
    while (!seen.isSteady() && (seen.elapsed().compareTo(limit) < 0 || !seen.hasRunARound())) {
      Thread.sleep(TICK);
      long ended = load.ended() - endedBefore;
      Duration at = Duration.ofNanos(System.nanoTime() - began);
      ServerSample now = server.sample();
      Duration compiling = Duration.ofNanos(compilerNanos(now) - compilerNanos(first));
      seen.add(
          new Reading(at, ended, now.since(first).cpu(), compiling, now.rssMib() - first.rssMib()));
    }
    return seen;
  }

  private static long compilerNanos(ServerSample sample) {
    return Objects.requireNonNullElse(sample.server().compilerNanos(), 0L);
  }
}
