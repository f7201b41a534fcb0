package dev.threeply.serve;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Closes things in the reverse of their order. What arrives after that is closed at once. */
public final class Cleanup implements AutoCloseable {
  private static final Logger LOG = System.getLogger(Cleanup.class.getName());

  private final Deque<AutoCloseable> open = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  public <T extends AutoCloseable> T add(T thing) {
    open.push(thing);
    if (closed) {
      close();
    }
    return thing;
  }

  @Override
  public void close() {
    closed = true;
    for (AutoCloseable thing = open.poll(); thing != null; thing = open.poll()) {
      try {
        thing.close();
      } catch (Exception e) {
        LOG.log(Level.WARNING, "could not clean up: " + e);
      }
    }
  }
}
