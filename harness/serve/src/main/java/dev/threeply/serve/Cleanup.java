package dev.threeply.serve;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Closes resources, the last added first. One that is added after that is closed at once. */
public final class Cleanup implements AutoCloseable {
  private static final Logger LOG = System.getLogger(Cleanup.class.getName());

  private final Deque<AutoCloseable> open = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  public <T extends AutoCloseable> T add(T resource) {
    open.push(resource);
    if (closed) {
      close();
    }
    return resource;
  }

  @Override
  public void close() {
    closed = true;
    for (AutoCloseable resource = open.poll(); resource != null; resource = open.poll()) {
      try {
        resource.close();
      } catch (Exception e) {
        LOG.log(Level.WARNING, "could not clean up: " + e);
      }
    }
  }
}
