package dev.threeply.core;

import dev.threeply.api.Body;
import dev.threeply.api.Task;
import dev.threeply.api.WholeBody;
import dev.threeply.wire.Framing;
import dev.threeply.wire.OutputBuffer;
import java.time.Duration;

/** Writes messages to a socket. The next piece is pulled only when the last one has gone out. */
record WireWriter(TimedSocket socket, Duration timeout) {
  Task<TimedSocket> write(String head, Framing framing, Body body) {
    if (framing == Framing.NONE) {
      return socket.send(OutputBuffer.of(head), timeout);
    }
    return body instanceof WholeBody whole
        ? socket.send(OutputBuffer.of(head, whole.content()), timeout)
        : stream(head, framing, body);
  }

  /** The head leaves together with the first piece. */
  Task<TimedSocket> stream(String unsentHead, Framing framing, Body body) {
    return body.next()
        .then(
            piece ->
                piece.isEmpty()
                    ? socket.send(framing.end(unsentHead), timeout)
                    : socket
                        .send(framing.piece(unsentHead, piece.get()), timeout)
                        .then(_ -> stream("", framing, body)));
  }
}
