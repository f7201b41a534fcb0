package dev.threeply.blocking;

import dev.threeply.core.SelectorRegistration;
import dev.threeply.core.SocketWait;
import dev.threeply.core.TimedSocket;
import java.io.IOException;
import java.util.concurrent.Semaphore;

/** Waits for a socket with the calling thread. */
public final class BlockingSockets {
  private BlockingSockets() {}

  /** Starts the wait's clock, and blocks until it is over. */
  public static <T> T await(SocketWait<T> wait) throws IOException {
    wait.socket().beginWait(wait.operation(), wait.timeout());
    return finish(wait);
  }

  static <T> T finish(SocketWait<T> wait) throws IOException {
    try {
      T result = wait.attempt().run();
      while (result == null) {
        untilReady(wait.socket(), wait.operation());
        result = wait.attempt().run();
      }
      return result;
    } finally {
      wait.socket().endWait();
    }
  }

  /** A blocking socket waits inside the attempt. The pool's are on a selector, as in Tomcat. */
  private static void untilReady(TimedSocket socket, int operation) {
    SelectorRegistration watch = socket.watch();
    if (watch != null) {
      var ready = new Semaphore(0);
      watch.whenReady(operation, ready::release);
      ready.acquireUninterruptibly();
    }
  }
}
