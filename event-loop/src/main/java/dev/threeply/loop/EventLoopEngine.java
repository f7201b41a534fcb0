package dev.threeply.loop;

import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import dev.threeply.api.StreamHandler;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.DecoderCache;
import dev.threeply.core.HttpSession;
import dev.threeply.core.Listener;
import dev.threeply.core.Session;
import dev.threeply.core.TcpSession;
import dev.threeply.core.ThreadPools;
import dev.threeply.core.UpstreamClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Node.js's model: loops on selectors, and a small pool of workers for what can only block. */
public final class EventLoopEngine implements Engine {
  /** The workers' queue holds a job for each allowed connection, and at least this many. */
  private static final int LEAST_QUEUE = 1024;

  @Override
  public String name() {
    return "event-loop";
  }

  @Override
  public Optional<Pool> pool(Settings settings) {
    return Optional.of(new Pool("workers", settings.workers(), true));
  }

  @Override
  public Server serve(Handler handler, Settings settings) throws IOException {
    return start(settings, (client, spare) -> new HttpSession(client, handler, spare));
  }

  @Override
  public Server serveTcp(StreamHandler handler, Settings settings) throws IOException {
    return start(settings, (client, _) -> new TcpSession(client, handler));
  }

  private static Server start(
      Settings settings, BiFunction<ClientConnection, DecoderCache, Session> sessions)
      throws IOException {
    Listener listener = Listener.open(settings);
    var queue = new LinkedBlockingQueue<Runnable>(Math.max(LEAST_QUEUE, listener.connectionCap()));
    Executor workers = ThreadPools.fixed(listener, "worker-", settings.workers(), queue);
    var loops = new ArrayList<EventLoop>();
    var lanes = new ArrayList<Consumer<ClientConnection>>();
    for (int i = 1; i <= settings.loops(); i++) {
      loops.add(new EventLoop("loop-" + i));
      lanes.add(lane(listener, loops.getLast(), workers, sessions));
    }
    var _ = new LoopAcceptor(listener, loops.getFirst(), lanes);
    loops.forEach(loop -> loop.start(listener));
    return listener;
  }

  /** Takes clients onto one loop. It has upstream connections and a decoder of its own. */
  private static Consumer<ClientConnection> lane(
      Listener listener,
      EventLoop loop,
      Executor workers,
      BiFunction<ClientConnection, DecoderCache, Session> sessions) {
    Settings settings = listener.settings();
    int share = Math.max(1, settings.fetchConnections() / settings.loops());
    UpstreamClient upstreams = listener.upstreams(share, loop::watch);
    var spare = new DecoderCache();
    return client ->
        loop.execute(
            () -> {
              var scope = new LoopContext(loop, upstreams, workers, client, client.cancellation());
              try {
                new LoopConnection(client, sessions.apply(client, spare), scope).next();
              } catch (IOException _) {
                client.close();
              }
            });
  }
}
