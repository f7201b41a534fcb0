package dev.threeply.core;

import dev.threeply.api.Settings;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A listening socket that accepts as many clients as there is room for, and refuses the rest. */
public final class Listener {
  /** How long to stop accepting when descriptors or threads run out. */
  public static final Duration BACK_OFF = Duration.ofMillis(100);

  private final ServerSocketChannel channel;
  private final RunningServer server;
  private final int connectionCap;
  private final RefusedConnections refused = new RefusedConnections();

  /** Binds the port of a new server, which closes this listener when it closes. */
  public Listener(Settings settings) throws IOException {
    channel = Ports.listen(settings);
    connectionCap = Ports.connectionCap(settings);
    server = new RunningServer(settings);
    server.listensOn(channel.socket().getLocalPort());
    server.whenClosing(() -> RequestResources.closeQuietly(channel));
    server.whenCheckingDeadlines(refused::closeOverdue);
  }

  /** The next client, or null if it was refused or, on a non-blocking channel, none is waiting. */
  public @Nullable ClientConnection accept() throws IOException {
    SocketChannel accepted = channel.accept();
    if (accepted == null) {
      return null;
    }
    TimedSocket socket = server.adopt(accepted);
    if (server.connections() >= connectionCap) {
      refused.refuse(socket);
      return null;
    }
    return ClientConnection.open(server, socket);
  }

  /** Turns away a client for whom the engine found no thread. */
  public void refuse(ClientConnection client) {
    server.remove(client);
    refused.refuse(client.socket());
  }

  public RunningServer server() {
    return server;
  }

  public ServerSocketChannel channel() {
    return channel;
  }

  public int connectionCap() {
    return connectionCap;
  }
}
