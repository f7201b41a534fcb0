package dev.threeply.generator.transport;

import org.jspecify.annotations.Nullable;

/**
 * Gives the server a moment to close a used connection first. Whoever closes first keeps the port
 * in TIME_WAIT, and a client that did so for each request would run out of ports in seconds.
 */
final class CloseWait implements Runnable {
  private final FixedDelayTimers.Timer timeout;
  private @Nullable RawSocket socket;

  CloseWait(SocketContext sockets) {
    this.timeout = sockets.closeWaits().timer(this::close);
  }

  void await(RawSocket used, long now) {
    close();
    socket = used;
    used.watch(true, false);
    used.setHandler(this);
    timeout.set(now);
  }

  /** The socket is readable, which means that the server has closed its side. */
  @Override
  public void run() {
    close();
  }

  void close() {
    timeout.cancel();
    if (socket != null) {
      socket.close();
      socket = null;
    }
  }
}
