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
  private final FixedDelayTimers.Timer timeout;
  private @Nullable SocketChannel channel;

  CloseWait(SocketContext sockets) {
    this.timeout = sockets.closeWaits().timer(this::close);
  }

  void await(SelectionKey key, long now) {
    close();
    channel = (SocketChannel) key.channel();
    key.interestOps(OP_READ).attach(this);
    timeout.set(now);
  }

  /** The socket is readable, which means that the server has closed its side. */
  @Override
  public void run() {
    close();
  }

  void close() {
    timeout.cancel();
    if (channel != null) {
      SocketContext.close(channel);
      channel = null;
    }
  }
}
