package dev.threeply.core;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import dev.threeply.api.Step;
import dev.threeply.api.Timeouts;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The part of a server that is the same on every engine: its port, its clients, and its end. */
public final class Listener implements Server {
  /** How long to stop accepting when descriptors or threads run out. */
  public static final Duration BACK_OFF = Duration.ofMillis(100);

  private static final Duration CLOSING_CHECK = Duration.ofMillis(5);
  private static final Duration UNWINDING = Duration.ofSeconds(1);

  private final Settings settings;
  private final ServerSocketChannel channel;
  private final InetSocketAddress address;
  private final int connectionCap;
  private final OpenSockets sockets = new OpenSockets();
  private final RefusedConnections refusals = new RefusedConnections();
  private final Set<ClientConnection> clients = ConcurrentHashMap.newKeySet();
  private final List<ConnectionPool> pools = new CopyOnWriteArrayList<>();
  private final List<Runnable> whenClosing = new CopyOnWriteArrayList<>();
  private final List<Runnable> whenClosed = new CopyOnWriteArrayList<>();
  private final ScheduledThreadPoolExecutor clock =
      new ScheduledThreadPoolExecutor(1, Thread.ofPlatform().name("clock").daemon().factory());
  private volatile boolean closing;
  private volatile boolean graceIsOver;

  public static Listener open(Settings settings) throws IOException {
    var listener = new Listener(settings, Ports.listen(settings));
    listener.clock.setRemoveOnCancelPolicy(true);
    listener.every(sweepPeriod(settings.timeouts()), listener::sweep);
    return listener;
  }

  private Listener(Settings settings, ServerSocketChannel channel) throws IOException {
    this.settings = settings;
    this.channel = channel;
    this.address = (InetSocketAddress) channel.getLocalAddress();
    this.connectionCap = Ports.connectionCap(settings);
  }

  /**
   * One sweep sees a wait, and a later one ends it: at most a quarter late, and at most a second.
   */
  private static Duration sweepPeriod(Timeouts timeouts) {
    Duration shortest =
        Collections.min(
            List.of(timeouts.idle(), timeouts.read(), timeouts.write(), timeouts.fetch()));
    return Duration.ofMillis(Math.clamp(shortest.toMillis() / 8, 5, 500));
  }

  private void sweep() {
    long now = System.nanoTime();
    sockets.abortOverdue(now);
    refusals.closeOverdue(now);
    pools.forEach(pool -> pool.sweep(now));
  }

  /** The next client that there is room for. On a non-blocking channel, null if none is waiting. */
  public @Nullable ClientConnection accept() throws IOException {
    SocketChannel accepted = channel.accept();
    if (accepted == null) {
      return null;
    }
    TimedSocket socket = sockets.adopt(accepted);
    if (clients.size() >= connectionCap) {
      refusals.refuse(socket);
      return null;
    }
    var client = new ClientConnection(socket, this);
    clients.add(client);
    return client;
  }

  /** Turns away a client for whom the engine found no thread. */
  public void refuse(ClientConnection client) {
    forget(client);
    refusals.refuse(client.socket());
  }

  void forget(ClientConnection client) {
    clients.remove(client);
  }

  /** A way to fetch, with at most {@code connections} to each upstream. */
  public UpstreamClient upstreams(int connections, Step<TimedSocket, ?> prepare) {
    var pool = new ConnectionPool(connections, settings.timeouts().fetch());
    pools.add(pool);
    return new UpstreamClient(pool, sockets, prepare, settings.timeouts().fetch());
  }

  /** Runs a brief action once, on the server's clock thread. */
  public Future<?> after(Duration delay, Runnable action) {
    return clock.schedule(action, NANOSECONDS.convert(delay), NANOSECONDS);
  }

  /** Repeats a brief action on the server's clock thread, even after it has failed. */
  public void every(Duration period, Runnable action) {
    Runnable guarded =
        () -> {
          try {
            action.run();
          } catch (Throwable failure) {
            Log.warn("housekeeping failed", failure);
          }
        };
    var _ = clock.scheduleWithFixedDelay(guarded, period.toNanos(), period.toNanos(), NANOSECONDS);
  }

  /** Runs once the port is closed. A selector must then select, to let go of the socket. */
  public void whenClosing(Runnable action) {
    whenClosing.add(action);
  }

  /** Runs after the last client has gone: the place to stop the engine's threads. */
  public void whenClosed(Runnable action) {
    whenClosed.add(action);
  }

  public ServerSocketChannel channel() {
    return channel;
  }

  public Settings settings() {
    return settings;
  }

  public int connectionCap() {
    return connectionCap;
  }

  boolean graceIsOver() {
    return graceIsOver;
  }

  public boolean isClosing() {
    return closing;
  }

  @Override
  public InetSocketAddress address() {
    return address;
  }

  @Override
  public int connections() {
    return clients.size();
  }

  @Override
  public synchronized void close() {
    if (closing) {
      return;
    }
    closing = true;
    RequestResources.closeQuietly(channel);
    whenClosing.forEach(Runnable::run);
    untilAllHaveGone(settings.timeouts().grace(), ClientConnection::dismissIfIdle);
    graceIsOver = true;
    sockets.resetAll();
    var closed = new CancellationException("the server was closed");
    untilAllHaveGone(UNWINDING, client -> client.cancellation().cancel(closed));
    whenClosed.forEach(Runnable::run);
    clock.shutdownNow();
  }

  private void untilAllHaveGone(Duration timeout, Consumer<ClientConnection> urge) {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (!clients.isEmpty() && deadline - System.nanoTime() > 0) {
      clients.forEach(urge);
      LockSupport.parkNanos(CLOSING_CHECK.toNanos());
    }
  }
}
