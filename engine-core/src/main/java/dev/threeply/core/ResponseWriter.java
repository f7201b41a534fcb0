package dev.threeply.core;

import dev.threeply.api.Body;
import dev.threeply.api.Task;
import dev.threeply.wire.ResponseHead;

/** Puts responses on the wire. A failure of the socket is a {@link SocketFailure}. */
public interface ResponseWriter {
  /** Sends "100 Continue". */
  Task<?> askForBody();

  /** Sends the head and, unless the reply has none, the body, whose pieces are never empty. */
  Task<?> write(ResponseHead reply, Body body);
}
