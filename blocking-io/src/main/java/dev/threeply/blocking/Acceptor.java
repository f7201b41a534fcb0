package dev.threeply.blocking;

import dev.threeply.core.ClientConnection;
import dev.threeply.core.Listener;
import dev.threeply.core.Log;
import dev.threeply.core.OutOfMemory;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The thread that accepts connections. */
public final class Acceptor {
  private Acceptor() {}

  /** Hands each client to {@code serve}, which may fail for want of a thread. */
  public static void start(Listener listener, Consumer<ClientConnection> serve) {
    Thread.ofPlatform().name("acceptor").daemon(false).start(() -> run(listener, serve));
  }

  private static void run(Listener listener, Consumer<ClientConnection> serve) {
    while (!listener.server().isClosing()) {
      try {
        ClientConnection client = listener.accept();
        if (client != null) {
          handOver(listener, client, serve);
        }
      } catch (ClosedChannelException _) {
        // The server is closing.
      } catch (IOException | OutOfMemoryError shortage) {
        OutOfMemory.report(shortage);
        Log.warn("can't take a connection, and will try again: " + shortage.getMessage());
        LockSupport.parkNanos(Listener.BACK_OFF.toNanos());
      }
    }
  }

  private static void handOver(
      Listener listener, ClientConnection client, Consumer<ClientConnection> serve) {
    try {
      serve.accept(client);
    } catch (OutOfMemoryError noThread) {
      listener.refuse(client);
      throw noThread;
    }
  }
}
