package dev.threeply.loop;

import static java.nio.channels.SelectionKey.OP_READ;

import dev.threeply.api.Activity;
import dev.threeply.api.Task;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.Log;
import dev.threeply.core.SelectorRegistration;
import dev.threeply.core.Session;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * A connection on the loop. What a thread would keep on its stack is kept in this object, and the
 * blocking engines' {@code while} loop is cut into callbacks:
 *
 * <pre>
 *   next --no work--&gt; (selector) --&gt; readable --work--&gt; serve --&gt; (waits) --&gt; served
 *    ^                                  | no work                               |
 *    +----------------------------------+---------------------------keep-alive--+
 * </pre>
 */
final class LoopConnection {
  private final ClientConnection client;
  private final Session session;
  private final LoopContext scope;
  private final SelectorRegistration watch;
  private final Runnable whenReadable = this::readable;
  private final Consumer<Task.Outcome<?>> whenServed = this::served;

  LoopConnection(ClientConnection client, Session session, LoopContext scope) throws IOException {
    this.client = client;
    this.session = session;
    this.scope = scope;
    this.watch = scope.loop().watch(client.socket());
  }

  /** A request that is already here goes through the inbox: pipelining gets no extra turns. */
  void next() {
    if (session.hasWork()) {
      scope.loop().execute(this::serve);
    } else {
      watch.whenReady(OP_READ, whenReadable);
    }
  }

  private void readable() {
    try {
      session.receive();
      if (session.hasWork()) {
        serve();
      } else {
        client.trace().mark(Activity.LEAVE);
        watch.whenReady(OP_READ, whenReadable);
      }
    } catch (RuntimeException | Error failure) {
      served(new Task.Failed<>(failure));
    }
  }

  private void serve() {
    Task<Boolean> work = session.work();
    if (work instanceof Task.Outcome<Boolean> outcome) {
      served(outcome);
    } else {
      NonBlockingRunner.perform(work, scope, whenServed);
    }
  }

  private void served(Task.Outcome<?> outcome) {
    if (outcome instanceof Task.Done<?>(Boolean keepAlive) && keepAlive) {
      next();
      return;
    }
    client.close();
    if (outcome instanceof Task.Failed<?>(Throwable cause)) {
      Log.warn("a connection failed", cause);
    }
  }
}
