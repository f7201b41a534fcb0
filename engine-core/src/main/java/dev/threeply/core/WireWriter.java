package dev.threeply.core;

import dev.threeply.api.Body;
import dev.threeply.api.Task;
import dev.threeply.api.WholeBody;
import dev.threeply.wire.Framing;
import dev.threeply.wire.Output;
import dev.threeply.wire.Reply;
import java.time.Duration;

/** Writes messages to a link. The next piece is pulled only when the last one has gone out. */
public record WireWriter(Link link, Duration timeout) implements ResponseWriter {
  @Override
  public Task<?> askForBody() {
    return link.send(Output.of(Reply.CONTINUE), timeout);
  }

  @Override
  public Task<?> write(Reply reply, Body body) {
    return write(reply.head(), reply.framing(), body);
  }

  Task<Link> write(String head, Framing framing, Body body) {
    if (framing == Framing.NONE) {
      return link.send(Output.of(head), timeout);
    }
    return body instanceof WholeBody whole
        ? link.send(Output.of(head, whole.content()), timeout)
        : stream(head, framing, body);
  }

  /** The head leaves together with the first piece. */
  Task<Link> stream(String unsentHead, Framing framing, Body body) {
    return body.next()
        .then(
            piece ->
                piece.isEmpty()
                    ? link.send(framing.end(unsentHead), timeout)
                    : link.send(framing.piece(unsentHead, piece.get()), timeout)
                        .then(_ -> stream("", framing, body)));
  }
}
