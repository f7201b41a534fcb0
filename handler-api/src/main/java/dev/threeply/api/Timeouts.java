package dev.threeply.api;

import java.time.Duration;
import java.util.List;

/**
 * How long a server waits for clients, handlers and other servers.
 *
 * @param idle for the first byte of a request, or for any byte in raw TCP
 * @param read for a whole request head from its first byte on, and for each piece of a body
 * @param write for a client to take more of a response
 * @param fetch for each step of a fetch: a free connection, connecting, each write and each read
 * @param grace for requests in flight when the server is closed
 * @param handler for a handler to come up with a response's head; then the client gets a 504
 */
public record Timeouts(
    Duration idle,
    Duration read,
    Duration write,
    Duration fetch,
    Duration grace,
    Duration handler) {
  public static final Timeouts DEFAULT =
      new Timeouts(
          Duration.ofSeconds(120),
          Duration.ofSeconds(30),
          Duration.ofSeconds(30),
          Duration.ofSeconds(30),
          Duration.ofSeconds(10),
          Duration.ofSeconds(120));

  public Timeouts {
    for (Duration timeout : List.of(idle, read, write, fetch, grace, handler)) {
      if (!timeout.isPositive() || timeout.toDays() > 365) {
        throw new IllegalArgumentException("a timeout must be above zero and at most a year");
      }
    }
  }

  /** These timeouts, and the default one for handlers. */
  public Timeouts(Duration idle, Duration read, Duration write, Duration fetch, Duration grace) {
    this(idle, read, write, fetch, grace, DEFAULT.handler());
  }
}
