package dev.threeply.load;

/**
 * A run's totals so far, windows or not.
 *
 * @param open working connections that are established now
 * @param idle idle connections that have had their answer and are still open
 */
public record Counters(long started, long ok, long errors, long timeouts, int open, int idle) {
  Counters plus(Counters other) {
    return new Counters(
        started + other.started,
        ok + other.ok,
        errors + other.errors,
        timeouts + other.timeouts,
        open + other.open,
        idle + other.idle);
  }
}
