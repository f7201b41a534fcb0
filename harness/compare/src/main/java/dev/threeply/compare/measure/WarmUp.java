package dev.threeply.compare.measure;

import dev.threeply.compare.measure.Steadiness.Demands;
import dev.threeply.compare.measure.Steadiness.Reading;
import dev.threeply.compare.scenario.Level;
import dev.threeply.compare.scenario.TrafficSpec;
import dev.threeply.compare.schedule.Step;
import dev.threeply.compare.schedule.TimeEstimate;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.hosting.LaunchRequest;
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
  private static final Duration LONGEST_FOR_FRAMEWORK = Duration.ofMinutes(2);

  /** A search settles at one rate after another, on code that is compiled already. */
  private static final Duration LONGEST_FOR_FRAMEWORK_AT_RATE = Duration.ofSeconds(6);

  /** A framework's compilers rest for a second now and then, long before they are done. */
  private static final Duration FRAMEWORK_PRIMING_SPAN = Duration.ofMillis(1_500);

  /** Compilers that use this share of a core beside two requests have a queue of work. */
  private static final double BUSY_COMPILER = 0.25;

  /** Below this share of a core, too few requests run for their code to be compiled soon. */
  private static final double IDLE_SERVER = 0.35;

  /** A server below this share of its cores leaves its compilers all the time that they want. */
  private static final double SPARE_CPU = 0.5;

  private static final int FRAMEWORK_PRIMING_CONNECTIONS = 2;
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
   * @param halfCompiled whether priming ran out of time while the compilers had a queue of work
   */
  record Outcome(boolean steady, Duration round, double requestSeconds, boolean halfCompiled) {
    /** Under load, compilers that many busy threads starve look as quiet as those that are done. */
    Row mark(Row row) {
      boolean starved =
          halfCompiled && row.number(Column.SERVER_CPU_PERCENT).orElse(0) >= 100 * SPARE_CPU;
      return steady && !starved ? row : row.flagged(Flag.NOT_STEADY);
    }
  }

  private final RunningServer server;
  private final LaunchRequest launch;
  private final Set<String> primedTraffic = new HashSet<>();
  private boolean halfCompiled;

  /** Priming counts toward the limit of the first level after it. */
  private Duration primed = Duration.ZERO;

  WarmUp(RunningServer server, LaunchRequest launch) {
    this.server = server;
    this.launch = launch;
  }

  /** A peer on a JVM may have a framework's worth of code to compile. */
  boolean isFramework() {
    return !launch.server().isEngine() && !server.jvmOptions().isEmpty();
  }

  JitAllowance jit() {
    if (!isFramework()) {
      return JitAllowance.ENGINE;
    }
    return halfCompiled ? JitAllowance.FRAMEWORK : JitAllowance.PRIMED_FRAMEWORK;
  }

  /**
   * Gets a variant's code compiled, on few connections. On a full core a compiler thread gets no
   * more time than any other, so a hundred busy threads would starve it, and a loop would not.
   */
  void prime(Step step, ClientPlans clients)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    boolean fresh = primedTraffic.isEmpty();
    if (!primedTraffic.add(isFramework() ? clients.traffic().describe() : step.variant().name())) {
      return;
    }
    Duration delay = step.backendDelay();
    if (delay.isPositive()) {
      server.slowBackendBy(delay.negated());
    }
    try {
      primeWithoutDelay(step, clients, fresh ? leastWhenFresh() : Duration.ZERO);
    } finally {
      if (delay.isPositive()) {
        server.slowBackendBy(Duration.ZERO);
      }
    }
  }

  /** A user's service may wait for things that can't be cut short. It then gets more clients. */
  private void primeWithoutDelay(Step step, ClientPlans clients, Duration least)
      throws IOException, InterruptedException, ServerFailed, WrongAnswer {
    Level light = light(clients.traffic(), step.level());
    clients.check(light);
    Duration limit = longest(step).multipliedBy(3).dividedBy(4);
    int most = Math.min(step.level().connections(), MOST_PRIMING_CONNECTIONS);
    primed = Duration.ZERO;
    while (true) {
      var demands =
          isFramework()
              ? new Demands(
                  least, FRAMEWORK_PRIMING_SPAN, light.connections(), JitAllowance.FRAMEWORK)
              : new Demands(least, SPAN, light.connections(), JitAllowance.ENGINE);
      Steadiness seen;
      try (RunningLoad load = RunningLoad.start(LevelClients.of(clients.priming(light)))) {
        seen = await(load, demands, limit.minus(primed));
      }
      primed = primed.plus(seen.elapsed());
      halfCompiled =
          isFramework()
              && seen.compilerShare()
                  > BUSY_COMPILER * Math.clamp(seen.serverShare(), IDLE_SERVER, 1);
      boolean needsMoreClients = launch.userJar().isPresent() && seen.serverShare() < IDLE_SERVER;
      if (!needsMoreClients || light.connections() >= most || primed.compareTo(limit) >= 0) {
        return;
      }
      light = new Level(Math.min(most, 4 * light.connections()), 0, light.rate(), light.waitTime());
    }
  }

  private Duration longest(Step step) {
    return step.variant().warmup().orElse(isFramework() ? LONGEST_FOR_FRAMEWORK : LONGEST);
  }

  /** Cuts the wait to 1 ms if the routes take it as a parameter. Longer waits get more clients. */
  private Level light(TrafficSpec traffic, Level first) {
    Duration wait = traffic.usesWait() ? BRIEF_WAIT : first.waitTime().orElse(Duration.ZERO);
    long wanted =
        (isFramework() ? FRAMEWORK_PRIMING_CONNECTIONS : PRIMING_CONNECTIONS)
            * (1 + wait.toMillis());
    int most = Math.min(first.connections(), MOST_PRIMING_CONNECTIONS);
    return Level.of(Math.clamp(wanted, 1, most)).waiting(wait);
  }

  private Duration leastWhenFresh() throws ServerFailed {
    boolean isJvm = !server.jvmOptions().isEmpty();
    return isJvm && server.sample().server().compilerNanos() == null ? FRESH_UNSEEN_JIT : FRESH;
  }

  /** Waits with the level's own load on. */
  Outcome settle(RunningLoad load, Step step) throws InterruptedException, ServerFailed {
    Level level = step.level();
    TrafficSpec traffic = step.variant().traffic();
    Duration pause = step.knownWait().plus(traffic.think());
    int round = level.rate().isPresent() ? 1 : level.connections();
    var demands = new Demands(Duration.ZERO, Collections.max(List.of(SPAN, pause)), round, jit());
    Duration limit = longest(step).minus(primed);
    if (isFramework() && !halfCompiled) {
      Duration enough =
          level.rate().isPresent()
              ? LONGEST_FOR_FRAMEWORK_AT_RATE.plus(pause.multipliedBy(3))
              : LONGEST;
      limit = Collections.min(List.of(limit, enough));
    }
    Steadiness seen = await(load, demands, limit);
    primed = Duration.ZERO;
    if (seen.isSteady() && seen.serverShare() < SPARE_CPU * launch.serverCores()) {
      halfCompiled = false;
    }
    // In a closed loop, Little's law gives the time of a request.
    double requestSeconds =
        level.rate().isPresent()
            ? TimeEstimate.seconds(pause)
            : level.connections() / seen.throughput() - TimeEstimate.seconds(traffic.think());
    return new Outcome(seen.isSteady(), seen.round(), requestSeconds, halfCompiled);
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
