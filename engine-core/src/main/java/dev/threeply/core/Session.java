package dev.threeply.core;

import dev.threeply.api.Task;

/**
 * What to do for one connection. Every engine runs this same cycle, and differs in who waits:
 *
 * {@snippet :
 * do {
 *   while (!session.hasWork()) session.receive();
 * } while (perform(session.work()));
 * }
 */
public interface Session {
  /** Whether {@link #work} is due. If it isn't, the clock runs for the client to send more. */
  boolean hasWork();

  /** Reads once. On a blocking socket, this is where an idle connection waits. */
  void receive();

  /** Serves one request. The result says whether the connection stays open. */
  Task<Boolean> work();
}
