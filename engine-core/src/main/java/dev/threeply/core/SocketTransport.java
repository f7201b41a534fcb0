package dev.threeply.core;

import static java.util.Objects.requireNonNull;

import dev.threeply.api.Body;
import dev.threeply.api.Task;
import dev.threeply.wire.InputBuffer;
import dev.threeply.wire.OutputBuffer;
import dev.threeply.wire.ResponseHead;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and writes a request directly on the client's socket. The input holds the body, if any. */
record SocketTransport(ClientConnection client, @Nullable InputBuffer input) implements Transport {
  @Override
  public Task<Optional<ByteBuffer>> readBody() {
    return client.socket().receivePiece(requireNonNull(input), client.timeouts().read());
  }

  @Override
  public Task<?> sendContinue() {
    return client.socket().send(OutputBuffer.of(ResponseHead.CONTINUE), client.timeouts().write());
  }

  /** Most responses leave in one write. That is tried at once, and then needs no runner. */
  @Override
  public Task<?> write(ResponseHead head, Body body) {
    var writer = new WireWriter(client.socket(), client.timeouts().write());
    Task<?> sending = writer.write(head.text(), head.framing(), body);
    return sending instanceof SocketWait<?> write && succeedsAtOnce(write)
        ? Task.done(true)
        : sending;
  }

  private boolean succeedsAtOnce(SocketWait<?> write) {
    client.trace().using(write);
    write.begin();
    try {
      return write.attempt().run() != null;
    } catch (IOException _) {
      return false; // The runner's attempt will fail too, and report it.
    } finally {
      write.end();
    }
  }
}
