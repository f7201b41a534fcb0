package dev.threeply.generator.transport;

import static java.nio.channels.SelectionKey.OP_READ;

import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * Gives the server a moment to close a used connection first. Whoever closes first keeps the port
 * in TIME_WAIT, and a client that did so for each request would run out of ports in seconds.
 */
final class CloseWait implements Runnable {
  private final FixedDelayTimers.Timer patience;
  private @Nullable SocketChannel channel;

  CloseWait(SocketContext sockets) {
    this.patience = sockets.partings().timer(this::close);
  }

  void await(SelectionKey key, long now) {
    close();
    channel = (SocketChannel) key.channel();
    key.interestOps(OP_READ).attach(this);
    patience.set(now);
  }

  /** The socket is readable: the server has said its last. */
  @Override
  public void run() {
    close();
  }

  void close() {
    patience.cancel();
    if (channel != null) {
      SocketContext.close(channel);
      channel = null;
    }
  }
}
