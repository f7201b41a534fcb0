package dev.threeply.formats.results;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A reason to distrust a row, or for it to have no figures. */
public enum Flag {
  NOISY("Other work or the hypervisor took CPU time from the run. Rerun on a quiet machine."),
  THROTTLED("A CPU quota paused the processes, so the figure shows the quota and not the server."),
  UNPINNED("Server and generator had no cores of their own, so each may have slowed the other."),
  GENERATOR_BOUND(
      "The load generator was at its limit, so the server may be faster than shown."
          + " Compare CPU for each request."),
  BACKEND_BOUND("The backend was at its limit, so the figure says more of it than of the server."),
  RATE_MISSED("Requests were not sent or answered at the rate that was asked for."),
  NOT_STEADY("Throughput was still changing, or the JIT still at work, after the warm-up."),
  BACKLOG_OVERFLOW("The accept queue overflowed, so some latency is TCP trying again."),
  ERRORS("Some requests failed or timed out. Throughput counts good responses only."),
  RETRIED("Over 1% of the requests were sent again, because the server closed without answering."),
  AT_LEAST("The search found no rate at which the server itself failed, so it may manage more."),
  LITTLES_LAW("Throughput times latency misses the number of connections by more than 10%."),
  INTERRUPTED("The run was stopped before this window ended."),
  SERVER_FAILED("The server died, hung or ran out of memory."),
  SKIPPED("This level was not run.");

  private final String explanation;

  Flag(String explanation) {
    this.explanation = explanation;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String explanation() {
    return explanation;
  }

  public static Optional<Flag> labelled(String label) {
    return Stream.of(values()).filter(flag -> flag.label().equalsIgnoreCase(label)).findAny();
  }
}
