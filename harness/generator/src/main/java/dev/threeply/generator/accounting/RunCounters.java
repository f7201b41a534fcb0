package dev.threeply.generator.accounting;

/**
 * A run's totals so far, windows or not.
 *
 * @param open working connections that are established now
 * @param idle idle connections that have had their answer and are still open
 */
public record RunCounters(long started, long ok, long errors, long timeouts, int open, int idle) {
  public RunCounters plus(RunCounters other) {
    return new RunCounters(
        started + other.started,
        ok + other.ok,
        errors + other.errors,
        timeouts + other.timeouts,
        open + other.open,
        idle + other.idle);
  }
}
