package dev.threeply.core;

import dev.threeply.api.Task;
import dev.threeply.wire.OutputBuffer;

/**
 * What the shared code needs of a client's connection. {@link ClientConnection} is the one for a
 * socket channel. An engine with another kind of socket implements its own.
 */
public interface Connection {
  /** The state of the request that is being served. It is the same object for every request. */
  RequestScope request();

  /**
   * Stops sending, and for a short while throws away what the client still sends. Closing a socket
   * with unread bytes resets the connection, and the reset can overtake the response. The task
   * never fails.
   */
  Task<?> linger();

  /** Ends the connection if it is waiting for a request to begin. Any thread may call this. */
  void closeIfIdle();

  /** Closes so that the client sees an error. Any thread may call this. */
  void reset();

  /** Sends a last response and closes, from another thread than the request's. It may block. */
  void sendAndClose(OutputBuffer response);
}
