package dev.threeply.load;

import java.util.ArrayList;
import java.util.List;

/**
 * Connections that make one request and fall silent, as a browser's do. The answer proves that the
 * server accepted them. One that the server closes stays closed.
 */
final class IdleClients implements Connection.Owner {
  final List<Connection> connections = new ArrayList<>();

  private final Opener opener;

  IdleClients(Opener opener) {
    this.opener = opener;
  }

  void add(Connection connection) {
    connections.add(connection);
    opener.add(connection);
  }

  int held() {
    return (int) connections.stream().filter(idle -> idle.isOpen() && !idle.isBusy()).count();
  }

  @Override
  public void settled(Connection connection) {
    opener.settled();
    if (connection.isOpen()) {
      opener.greeting();
      long now = Clock.now();
      connection.start(connection.exchange.request, now, now);
    }
  }

  @Override
  public void ended(Connection connection) {
    opener.greeted();
  }
}
