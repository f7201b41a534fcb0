package dev.threeply.core;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A non-blocking socket's place on a selector: who is called when it is ready. */
public final class SelectorRegistration {
  private final SelectionKey key;
  private final Thread selecting;
  private final Executor callbacks;
  private int interest;
  private @Nullable Runnable waiter;

  /**
   * Makes the socket non-blocking, and puts it on a selector.
   *
   * @param selecting the thread that selects, and calls {@link #fire} for each ready key
   * @param callbacks where to call a waiter whose wait is ended by another thread
   */
  public static SelectorRegistration attach(
      TimedSocket socket, Selector selector, Thread selecting, Executor callbacks)
      throws IOException {
    SelectionKey key = socket.channel().configureBlocking(false).register(selector, 0);
    var watch = new SelectorRegistration(key, selecting, callbacks);
    key.attach(watch);
    socket.watchedBy(watch);
    return watch;
  }

  private SelectorRegistration(SelectionKey key, Thread selecting, Executor callbacks) {
    this.key = key;
    this.selecting = selecting;
    this.callbacks = callbacks;
  }

  /** Calls back once, when the socket may be ready for the operation, or has been closed. */
  public void whenReady(int operation, Runnable callback) {
    synchronized (this) {
      waiter = callback;
      if (want(operation)) {
        return;
      }
    }
    wake();
  }

  /**
   * Calls the waiter. Interest is dropped only when an event finds nobody waiting, so a connection
   * that goes from request to request costs no system call to change it.
   */
  public void fire() {
    Runnable callback;
    synchronized (this) {
      callback = waiter;
      waiter = null;
      if (callback == null) {
        want(0);
        return;
      }
    }
    callback.run();
  }

  /** Has the waiter look again, though the selector has seen nothing. */
  void wake() {
    boolean waiting;
    synchronized (this) {
      waiting = waiter != null;
    }
    if (waiting) {
      callbacks.execute(this::fire);
    }
    nudgeSelector(); // a closed socket's descriptor is released by the next select
  }

  private boolean want(int operation) {
    try {
      if (interest != operation) {
        interest = operation;
        key.interestOps(operation);
        nudgeSelector();
      }
      return key.isValid();
    } catch (CancelledKeyException _) {
      return false;
    }
  }

  private void nudgeSelector() {
    if (!Thread.currentThread().equals(selecting)) {
      key.selector().wakeup();
    }
  }
}
