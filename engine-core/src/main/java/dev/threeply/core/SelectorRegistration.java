package dev.threeply.core;

import static java.nio.channels.SelectionKey.OP_CONNECT;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A non-blocking socket's place on a selector, with the callbacks that wait for it to be ready. */
public final class SelectorRegistration {
  private static final int ALL_OPERATIONS = OP_READ | OP_WRITE | OP_CONNECT;

  private final SelectionKey key;
  private final Thread selecting;
  private final Executor callbacks;
  private int interest;
  private @Nullable Runnable reader;
  private @Nullable Runnable writer;

  /** What the writer waits for: to write, or to finish connecting. */
  private int writerOperation;

  /**
   * Makes the socket non-blocking, and puts it on a selector.
   *
   * @param selecting the thread that selects, and calls {@link #selected} for each ready key
   * @param callbacks where to run a callback whose wait is ended by another thread
   */
  public static SelectorRegistration register(
      TimedSocket socket, Selector selector, Thread selecting, Executor callbacks)
      throws IOException {
    SelectionKey key = socket.channel().configureBlocking(false).register(selector, 0);
    var registration = new SelectorRegistration(key, selecting, callbacks);
    key.attach(registration);
    socket.registeredAs(registration);
    return registration;
  }

  private SelectorRegistration(SelectionKey key, Thread selecting, Executor callbacks) {
    this.key = key;
    this.selecting = selecting;
    this.callbacks = callbacks;
  }

  /** Calls back once, when the socket may be ready for the operation, or has been closed. */
  public void whenReady(int operation, Runnable callback) {
    synchronized (this) {
      if (operation == OP_READ) {
        reader = callback;
      } else {
        writer = callback;
        writerOperation = operation;
      }
      if (updateInterest()) {
        return;
      }
    }
    wake();
  }

  /** The selector has found the socket ready. */
  public void selected() {
    int ready;
    try {
      ready = key.readyOps();
    } catch (CancelledKeyException _) {
      ready = ALL_OPERATIONS;
    }
    runCallbacks(ready);
  }

  /**
   * Interest is dropped only when an event finds nobody waiting. So a connection that goes from
   * request to request needs no system call to change it.
   */
  private void runCallbacks(int ready) {
    Runnable read = null;
    Runnable write = null;
    synchronized (this) {
      if ((ready & OP_READ) != 0) {
        read = reader;
        reader = null;
      }
      if ((ready & writerOperation) != 0) {
        write = writer;
        writer = null;
      }
      if (read == null && write == null) {
        updateInterest();
      }
    }
    if (read != null) {
      read.run();
    }
    if (write != null) {
      write.run();
    }
  }

  /** Has the callbacks try again, though the selector has seen nothing. */
  void wake() {
    boolean waiting;
    synchronized (this) {
      waiting = reader != null || writer != null;
    }
    if (waiting) {
      callbacks.execute(() -> runCallbacks(ALL_OPERATIONS));
    }
    wakeSelector(); // A closed socket's descriptor is released by the next select.
  }

  /** Tells the selector what the callbacks wait for. Returns false if the socket is closed. */
  private boolean updateInterest() {
    int wanted = (reader == null ? 0 : OP_READ) | (writer == null ? 0 : writerOperation);
    try {
      if (interest != wanted) {
        interest = wanted;
        key.interestOps(wanted);
        wakeSelector();
      }
      return key.isValid();
    } catch (CancelledKeyException _) {
      return false;
    }
  }

  private void wakeSelector() {
    if (!Thread.currentThread().equals(selecting)) {
      key.selector().wakeup();
    }
  }
}
