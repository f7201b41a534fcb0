package dev.threeply.core;

import dev.threeply.api.Call;
import dev.threeply.api.HttpException;
import dev.threeply.api.Response;
import dev.threeply.api.Step;
import dev.threeply.api.Task;
import dev.threeply.api.WholeBody;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;

/** Turns a {@link Task.Fetch} into waits on sockets, which each engine performs in its own way. */
public final class UpstreamClient {
  private final RunningServer server;
  private final ConnectionPool pool;
  private final Step<TimedSocket, ?> prepare;
  private final Duration timeout;

  /**
   * A client with a pool of its own.
   *
   * @param connections the most connections to each upstream
   * @param prepare is given each new socket before it connects, such as to put it on a selector
   */
  public UpstreamClient(RunningServer server, int connections, Step<TimedSocket, ?> prepare) {
    this.server = server;
    this.prepare = prepare;
    this.timeout = server.settings().timeouts().fetch();
    this.pool = new ConnectionPool(connections, timeout);
    server.whenCheckingDeadlines(pool::closeOverdue);
  }

  public Task<Response> fetch(Call call, RequestScope scope, BackgroundRunner background) {
    if (!(call.body() instanceof WholeBody)) {
      scope.resources().add(call.body());
    }
    return pool.lease(ConnectionPool.Origin.of(call.url()))
        .then(lease -> new UpstreamCall(this, call, lease, scope, background).perform());
  }

  Duration timeout() {
    return timeout;
  }

  /** Connects to the first of the host's addresses that answers. */
  Task<TimedSocket> connect(ConnectionPool.Origin origin) {
    return resolve(origin.host()).then(addresses -> connect(addresses, origin.port()));
  }

  private static Task<List<InetAddress>> resolve(String host) {
    try {
      return Task.done(List.of(InetAddress.ofLiteral(host)));
    } catch (IllegalArgumentException _) {
      return Task.blocking(() -> List.of(InetAddress.getAllByName(host)));
    }
  }

  private Task<TimedSocket> connect(List<InetAddress> addresses, int port) throws IOException {
    TimedSocket socket = open();
    List<InetAddress> others = addresses.subList(1, addresses.size());
    return Task.done(socket)
        .map(prepare::apply)
        .then(_ -> socket.connect(new InetSocketAddress(addresses.getFirst(), port), timeout))
        .recover(
            cause -> {
              socket.close();
              boolean tryNext = cause instanceof SocketFailure && !others.isEmpty();
              return tryNext ? connect(others, port) : Task.failed(cause);
            });
  }

  private TimedSocket open() {
    try {
      return server.adopt(SocketChannel.open());
    } catch (IOException e) {
      throw new HttpException(503, "no socket is left for an upstream connection", e);
    }
  }
}
