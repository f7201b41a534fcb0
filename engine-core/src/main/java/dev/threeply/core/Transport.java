package dev.threeply.core;

import dev.threeply.api.Body;
import dev.threeply.api.Task;
import dev.threeply.wire.ResponseHead;
import java.nio.ByteBuffer;
import java.util.Optional;

/** How one request's body comes in and its response goes out. */
public interface Transport {
  /** The next piece of the request's body, or empty at its end. */
  Task<Optional<ByteBuffer>> readBody();

  /** Sends "100 Continue". */
  Task<?> sendContinue();

  /**
   * Sends the head and, unless its framing is {@code NONE}, the body, whose pieces are never empty.
   * Here and above, a failure of the socket is a {@link SocketFailure}.
   */
  Task<?> write(ResponseHead head, Body body);
}
