package dev.threeply.hosting;

import java.time.Duration;

/**
 * How long each phase may take before its server counts as hung.
 *
 * @param start for a server to listen, compiling a handler included
 * @param collect for a full collection, which must first stop every thread of a starved server
 * @param stop for processes to end when asked, before they are killed
 */
public record Deadlines(Duration start, Duration collect, Duration stop) {
  public static final Deadlines DEFAULT =
      new Deadlines(Duration.ofSeconds(60), Duration.ofSeconds(60), Duration.ofSeconds(3));
}
