package dev.threeply.loop;

import static java.nio.channels.SelectionKey.OP_ACCEPT;

import dev.threeply.core.ClientConnection;
import dev.threeply.core.Listener;
import dev.threeply.core.Log;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.util.List;
import java.util.function.Consumer;

/** Accepts connections on the first loop, and assigns them to all the loops in turn. */
final class LoopAcceptor {
  /** Connections to accept in one round, before those that are open get their turn. */
  private static final int BATCH = 1024;

  private final Listener listener;
  private final EventLoop loop;
  private final List<Consumer<ClientConnection>> assigners;
  private final SelectionKey key;
  private int nextLoop;

  LoopAcceptor(Listener listener, EventLoop loop, List<Consumer<ClientConnection>> assigners)
      throws IOException {
    this.listener = listener;
    this.loop = loop;
    this.assigners = assigners;
    this.key = loop.whenAcceptable(listener.channel(), this::acceptWaiting);
  }

  private void acceptWaiting() {
    try {
      ClientConnection client;
      for (int i = 0; i < BATCH && (client = listener.accept()) != null; i++) {
        assigners.get(nextLoop).accept(client);
        nextLoop = (nextLoop + 1) % assigners.size();
      }
    } catch (ClosedChannelException _) {
      // The server is closing.
    } catch (IOException shortage) {
      backOff();
      Log.warn("can't take a connection, and will try again: " + shortage.getMessage());
    }
  }

  /** The connection that couldn't be taken still waits, so the selector would report it at once. */
  private void backOff() {
    key.interestOps(0);
    loop.after(
        Listener.BACK_OFF,
        () -> {
          if (key.isValid()) {
            key.interestOps(OP_ACCEPT);
          }
        });
  }
}
