package dev.threeply.blocking;

import dev.threeply.api.Task;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.Listener;
import dev.threeply.core.Log;
import dev.threeply.core.Session;
import dev.threeply.core.UpstreamClient;
import java.util.concurrent.Executor;

/**
 * What all the blocking runners of one server share.
 *
 * @param branches gives each task of a {@link Task.All} a thread at once, or rejects it
 */
public record RunnerFactory(Listener listener, UpstreamClient upstreams, Executor branches) {
  public static RunnerFactory of(Listener listener, Executor branches) {
    int connections = listener.settings().fetchConnections();
    return new RunnerFactory(listener, listener.upstreams(connections, socket -> socket), branches);
  }

  /** Waits for a client's next request, serves it, and says whether the connection stays open. */
  public boolean serveNext(ClientConnection client, Session session) {
    while (!session.hasWork()) {
      session.receive();
    }
    return perform(client, session.work());
  }

  /** Does a client's work on the calling thread, and says whether its connection stays open. */
  public boolean perform(ClientConnection client, Task<Boolean> work) {
    if (work instanceof Task.Done<Boolean>(Boolean open)) {
      return open;
    }
    try {
      return new BlockingRunner(this, client, client.cancellation()).perform(work);
    } catch (Exception | Error failure) {
      Log.warn("a connection failed", failure);
      return false;
    }
  }
}
