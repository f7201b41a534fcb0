package dev.threeply.core;

import dev.threeply.api.HttpException;
import dev.threeply.api.Task;
import dev.threeply.wire.ResponseDecoder;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Connections to upstream servers: a limit for each server, reuse, and a queue past the limit. */
final class ConnectionPool {
  /** Below the keep-alive time of common servers, so that it is seldom they who close first. */
  private static final Duration IDLE = Duration.ofSeconds(4);

  record Origin(String host, int port) {
    static Origin of(URI url) {
      return new Origin(
          url.getHost().toLowerCase(Locale.ROOT), url.getPort() < 0 ? 80 : url.getPort());
    }
  }

  record UpstreamConnection(TimedSocket socket, ResponseDecoder decoder) {}

  private record Idle(UpstreamConnection connection, long until) {}

  private record Waiter(CompletableFuture<Lease> turn, long until) {}

  private static final class Upstream {
    final ArrayDeque<Idle> idle = new ArrayDeque<>();
    final ArrayDeque<Waiter> waiters = new ArrayDeque<>();
    int leased;
  }

  /** The right to one connection, with an open one if one was idle. */
  final class Lease implements AutoCloseable {
    private final Upstream upstream;
    private final AtomicBoolean returned = new AtomicBoolean();
    @Nullable UpstreamConnection connection;

    private Lease(Upstream upstream, @Nullable UpstreamConnection connection) {
      this.upstream = upstream;
      this.connection = connection;
    }

    void disconnect() {
      if (connection != null) {
        connection.socket().close();
        connection = null;
      }
    }

    /** Gives the connection back for the next fetch. */
    void recycle() {
      if (returned.compareAndSet(false, true)) {
        release(upstream, connection);
      }
    }

    @Override
    public void close() {
      if (!returned.get()) {
        disconnect();
        recycle();
      }
    }
  }

  private final Map<Origin, Upstream> upstreams = new HashMap<>();
  private final int limit;
  private final Duration timeout;

  ConnectionPool(int limit, Duration timeout) {
    this.limit = limit;
    this.timeout = timeout;
  }

  synchronized Task<Lease> lease(Origin origin) {
    Upstream upstream = upstreams.computeIfAbsent(origin, _ -> new Upstream());
    if (upstream.leased < limit) {
      upstream.leased++;
      Idle newest = upstream.idle.pollLast();
      return Task.done(new Lease(upstream, newest == null ? null : newest.connection()));
    }
    var turn = new CompletableFuture<Lease>();
    upstream.waiters.add(new Waiter(turn, System.nanoTime() + timeout.toNanos()));
    return Task.from(() -> turn).recover(cause -> leaveQueue(turn, cause));
  }

  private static Task<Lease> leaveQueue(CompletableFuture<Lease> turn, Throwable cause) {
    if (!turn.completeExceptionally(cause) && turn.state() == Future.State.SUCCESS) {
      turn.resultNow().close();
    }
    return Task.failed(cause);
  }

  private void release(Upstream upstream, @Nullable UpstreamConnection connection) {
    Waiter next;
    do {
      next = nextWaiterOrRest(upstream, connection);
    } while (next != null && !next.turn().complete(new Lease(upstream, connection)));
  }

  private synchronized @Nullable Waiter nextWaiterOrRest(
      Upstream upstream, @Nullable UpstreamConnection connection) {
    Waiter next = upstream.waiters.poll();
    if (next == null) {
      upstream.leased--;
      if (connection != null) {
        upstream.idle.add(new Idle(connection, System.nanoTime() + IDLE.toNanos()));
      }
    }
    return next;
  }

  synchronized void sweep(long now) {
    for (Upstream upstream : upstreams.values()) {
      while (!upstream.idle.isEmpty() && now - upstream.idle.getFirst().until() > 0) {
        upstream.idle.removeFirst().connection().socket().close();
      }
      while (!upstream.waiters.isEmpty() && now - upstream.waiters.getFirst().until() > 0) {
        var full = new HttpException(504, "all " + limit + " upstream connections stayed busy");
        upstream.waiters.removeFirst().turn().completeExceptionally(full);
      }
    }
    upstreams.values().removeIf(upstream -> upstream.leased == 0 && upstream.idle.isEmpty());
  }
}
