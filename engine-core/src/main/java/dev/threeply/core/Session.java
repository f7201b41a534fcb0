package dev.threeply.core;

import dev.threeply.api.Response;
import dev.threeply.api.Task;

/**
 * What to do for one connection. Every engine runs the same cycle: {@link #read} until there is a
 * request, {@link #handle} it, and {@link #write} the response. They differ in who waits.
 */
public interface Session {
  /** Whether a request is ready. If none is, the deadline runs for the client to send more. */
  boolean hasRequest();

  /** Reads once, which on a blocking socket waits for bytes. Returns false if no more will come. */
  boolean read();

  /** Calls the handler. If that fails, the task gives an error response. */
  Task<Response> handle();

  /** Sends the response. The task gives whether the connection stays open. */
  Task<Boolean> write(Response response);
}
