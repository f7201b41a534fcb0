package dev.threeply.threads;

import static java.nio.channels.SelectionKey.OP_READ;

import dev.threeply.api.Activity;
import dev.threeply.blocking.RunnerFactory;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.Log;
import dev.threeply.core.SelectorRegistration;
import dev.threeply.core.Session;
import java.util.concurrent.Executor;

/**
 * A connection that goes back and forth between the poller and the pool. It is in the pool's queue
 * at most once, so the cap on connections bounds that queue.
 */
record PooledConnection(
    ClientConnection client,
    Session session,
    SelectorRegistration watch,
    Executor pool,
    RunnerFactory runners) {
  void next() {
    try {
      if (session.hasWork()) {
        client.trace().mark(Activity.QUEUE);
        pool.execute(this::serve);
      } else {
        client.trace().mark(Activity.LEAVE);
        watch.whenReady(OP_READ, this::readable);
      }
    } catch (RuntimeException | Error failure) {
      drop(failure);
    }
  }

  /** On the poller's thread, which never blocks. */
  private void readable() {
    try {
      session.receive();
      next();
    } catch (OutOfMemoryError failure) {
      drop(failure);
    }
  }

  /** On a thread of the pool, which is held through every wait of the request. */
  private void serve() {
    if (runners.perform(client, session.work())) {
      next();
    } else {
      client.close();
    }
  }

  private void drop(Throwable failure) {
    client.close();
    Log.warn("a connection failed", failure);
  }
}
