package dev.threeply.core;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Every open socket of one server, to clients and to upstreams. */
final class Links {
  private final Set<Link> open = ConcurrentHashMap.newKeySet();
  private final Consumer<Link> forget = open::remove;

  Link adopt(SocketChannel channel) throws IOException {
    try {
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
    var link = new Link(channel, forget);
    open.add(link);
    return link;
  }

  void abortOverdue(long now) {
    open.forEach(link -> link.abortIfOverdue(now));
  }

  void resetAll() {
    open.forEach(Link::reset);
  }
}
