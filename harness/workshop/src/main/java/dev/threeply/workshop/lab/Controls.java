package dev.threeply.workshop.lab;

import static java.util.Objects.requireNonNull;

import dev.threeply.api.HttpException;
import dev.threeply.machine.Limits;
import dev.threeply.workshop.Wording;
import java.time.Duration;

/**
 * Where the sliders stand. Each engine gets this load.
 *
 * @param rate the most requests a second
 * @param threads the size of the thread pool
 */
record Controls(
    Workload workload, int connections, int rate, int waitMs, int threads, Fault fault) {
  /** The most that this machine takes without the engines disturbing each other. */
  record Maximums(int connections, int rate, int waitMs, int threads) {
    static Maximums here() {
      // This process holds the clients' side for three engines; the backend serves three as well.
      long bySockets = (Limits.freeDescriptors().orElse(Long.MAX_VALUE) - 400) / 3;
      long byThreads = Limits.threads().orElse(Long.MAX_VALUE) / 4;
      int cores = Runtime.getRuntime().availableProcessors();
      return new Maximums(
          Math.clamp(bySockets, 10, 1_000),
          Math.min(1_500 * cores, 10_000),
          250,
          Math.clamp(byThreads, 10, 500));
    }

    Controls defaults() {
      return new Controls(
          Workload.TIMER, Math.min(50, connections), rate, 100, Math.min(100, threads), Fault.NONE);
    }
  }

  Controls {
    requireNonNull(workload, "workload");
    requireNonNull(fault, "fault");
  }

  void check(Maximums most) {
    check("connections", connections, 1, most.connections());
    check("rate", rate, 1, most.rate());
    check("waitMs", waitMs, 0, most.waitMs());
    check("threads", threads, 1, most.threads());
    if (fault == Fault.SLOW_BACKEND && workload != Workload.BACKEND) {
      throw new HttpException(400, "a slow backend needs the workload that calls it");
    }
  }

  private static void check(String name, int value, int least, int most) {
    if (value < least || value > most) {
      throw new HttpException(400, name + " must be from " + least + " to " + most);
    }
  }

  Duration waitTime() {
    return Duration.ofMillis(workload == Workload.HELLO ? 0 : waitMs);
  }

  /** Whether the connections could ask for more than the rate, which then sets the pace. */
  boolean keepsRate() {
    return connections * 1000L > rate * waitTime().toMillis();
  }

  String pace() {
    return keepsRate()
        ? Wording.say("%s req/s on a schedule; latency counts from when each is due.", rate)
        : Wording.say(
            "%s clients, each asking again once answered: at most %s req/s.",
            connections, connections * 1000.0 / waitMs);
  }

  Controls with(Fault other) {
    return new Controls(workload, connections, rate, waitMs, threads, other);
  }
}
