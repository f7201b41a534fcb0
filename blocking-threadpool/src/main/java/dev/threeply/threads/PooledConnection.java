package dev.threeply.threads;

import static java.nio.channels.SelectionKey.OP_READ;

import dev.threeply.api.Activity;
import dev.threeply.api.Response;
import dev.threeply.blocking.BlockingRunner;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.Log;
import dev.threeply.core.SelectorRegistration;
import dev.threeply.core.Session;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;

/**
 * A connection that goes back and forth between the poller and the pool. It is in the pool's queue
 * at most once, so the cap on connections bounds that queue.
 */
record PooledConnection(
    ClientConnection client,
    Session session,
    SelectorRegistration registration,
    Executor pool,
    BlockingRunner runner) {
  void serve() {
    if (session.hasRequest()) {
      // The request waits in a queue for a thread, and then holds it through every wait.
      inPool(
          () -> {
            Response response = runner.perform(session.handle());
            return runner.perform(session.write(response));
          });
    } else {
      // Between requests, the poller watches the socket and no thread is held.
      whenReadable(session::read);
    }
  }

  private void inPool(Callable<Boolean> action) {
    client.trace().mark(Activity.QUEUE);
    pool.execute(() -> runThenServe(action));
  }

  /** The action runs on the poller's thread, so it must not block. */
  private void whenReadable(Callable<Boolean> action) {
    client.trace().mark(Activity.LEAVE);
    registration.whenReady(OP_READ, () -> runThenServe(action));
  }

  /** Runs the action, which returns whether the connection stays open, and then serves again. */
  private void runThenServe(Callable<Boolean> action) {
    try {
      if (action.call()) {
        serve();
      } else {
        client.close();
      }
    } catch (Exception | Error failure) {
      Log.warn("a connection failed", failure);
      client.close();
    }
  }
}
