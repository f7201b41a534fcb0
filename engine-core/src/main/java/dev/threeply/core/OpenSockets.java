package dev.threeply.core;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Every open socket of one server, to clients and to upstreams. */
final class OpenSockets {
  private final Set<TimedSocket> open = ConcurrentHashMap.newKeySet();
  private final Consumer<TimedSocket> forget = open::remove;

  TimedSocket adopt(SocketChannel channel) throws IOException {
    try {
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
    var socket = new TimedSocket(channel, forget);
    open.add(socket);
    return socket;
  }

  void abortOverdue(long now) {
    open.forEach(socket -> socket.abortIfOverdue(now));
  }

  void resetAll() {
    open.forEach(TimedSocket::reset);
  }
}
