package dev.threeply.threads;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import dev.threeply.api.StreamHandler;
import dev.threeply.blocking.Acceptor;
import dev.threeply.blocking.RunnerFactory;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.DecoderCache;
import dev.threeply.core.HttpSession;
import dev.threeply.core.Listener;
import dev.threeply.core.Session;
import dev.threeply.core.TcpSession;
import dev.threeply.core.ThreadPools;
import java.io.IOException;
import java.nio.channels.ClosedSelectorException;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;

/**
 * A thread for each request, from a bounded pool. As in Tomcat, a connection between requests holds
 * no thread: a poller watches it, and queues it for the pool once a request's head has arrived.
 */
public final class ThreadPoolEngine implements Engine {
  @Override
  public String name() {
    return "thread-pool";
  }

  @Override
  public Optional<Pool> pool(Settings settings) {
    return Optional.of(new Pool("threads", settings.threads(), false));
  }

  @Override
  public Server serve(Handler handler, Settings settings) throws IOException {
    var spare = new DecoderCache();
    return start(settings, client -> new HttpSession(client, handler, spare));
  }

  @Override
  public Server serveTcp(StreamHandler handler, Settings settings) throws IOException {
    return start(settings, client -> new TcpSession(client, handler));
  }

  private static Server start(Settings settings, Function<ClientConnection, Session> sessions)
      throws IOException {
    Listener listener = Listener.open(settings);
    ExecutorService pool =
        ThreadPools.fixed(listener, "pool-", settings.threads(), new LinkedBlockingQueue<>());
    RunnerFactory runners = RunnerFactory.of(listener, branchPool(listener));
    Poller poller = Poller.start(listener);
    Acceptor.start(
        listener,
        client -> {
          try {
            new PooledConnection(
                    client, sessions.apply(client), poller.watch(client.socket()), pool, runners)
                .next();
          } catch (IOException | ClosedSelectorException _) {
            client.close();
          }
        });
    return listener;
  }

  /** It has no queue: a branch that waited behind its own parent would never run. */
  private static Executor branchPool(Listener listener) {
    ThreadFactory threads = Thread.ofPlatform().name("branch-", 1).daemon().factory();
    int most = listener.settings().threads();
    var branches = new ThreadPoolExecutor(0, most, 2, SECONDS, new SynchronousQueue<>(), threads);
    listener.whenClosed(branches::shutdownNow);
    return branches;
  }
}
