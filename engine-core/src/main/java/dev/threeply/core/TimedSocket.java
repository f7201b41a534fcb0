package dev.threeply.core;

import static java.nio.channels.SelectionKey.OP_CONNECT;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import dev.threeply.wire.InputBuffer;
import dev.threeply.wire.OutputBuffer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A socket with a deadline. A wait only notes how long it may take; {@link OpenSockets} looks for
 * the overdue ones now and then. So a timeout costs neither a timer nor a look at the clock, and
 * also covers writes, which SO_TIMEOUT doesn't.
 */
public final class TimedSocket implements ReadableByteChannel {
  private static final int NOT_WAITING = 0;

  private final SocketChannel channel;
  private final Consumer<TimedSocket> whenClosed;
  private volatile @Nullable SelectorRegistration watch;
  private volatile boolean seenBySweep;
  private volatile long allowedNanos;
  private volatile int waitingFor = NOT_WAITING;
  private volatile @Nullable Exception abortedBy;

  /** When the sweep first saw the current wait. */
  private long seenAt;

  TimedSocket(SocketChannel channel, Consumer<TimedSocket> whenClosed) {
    this.channel = channel;
    this.whenClosed = whenClosed;
  }

  SocketChannel channel() {
    return channel;
  }

  void watchedBy(SelectorRegistration watch) {
    this.watch = watch;
  }

  public InetSocketAddress remoteAddress() {
    return (InetSocketAddress) channel.socket().getRemoteSocketAddress();
  }

  public InetSocketAddress localAddress() {
    return (InetSocketAddress) channel.socket().getLocalSocketAddress();
  }

  /** Null on a blocking socket. */
  public @Nullable SelectorRegistration watch() {
    return watch;
  }

  /** Starts the clock for a wait. */
  public void beginWait(int operation, Duration timeout) {
    seenBySweep = false;
    allowedNanos = timeout.toNanos();
    waitingFor = operation;
  }

  public void endWait() {
    waitingFor = NOT_WAITING;
  }

  boolean isWaitingToRead() {
    return waitingFor == OP_READ;
  }

  void abortIfOverdue(long now) {
    if (waitingFor == NOT_WAITING) {
      return;
    }
    long allowed = allowedNanos; // first, or a new wait's limit could meet an old wait's start
    if (!seenBySweep) {
      seenBySweep = true;
      seenAt = now;
    } else if (now - seenAt > allowed) {
      abort(new SocketTimeoutException("timed out"));
    }
  }

  /** Makes the current wait fail, from any thread. After a failed read, writing still works. */
  public void abort(Exception cause) {
    abortedBy = cause;
    if (!isWaitingToRead()) {
      reset();
      return;
    }
    try {
      channel.shutdownInput();
      wake();
    } catch (IOException _) {
      close();
    }
  }

  @Override
  public int read(ByteBuffer space) throws SocketFailure {
    int count;
    try {
      count = channel.read(space);
    } catch (IOException e) {
      throw failure(e);
    }
    Exception cause = abortedBy;
    if (count <= 0 && cause != null) {
      throw new SocketFailure(cause);
    }
    return count;
  }

  /**
   * Waits until {@code found} finds something in the input buffer, reading more while it doesn't.
   */
  public <T> SocketWait<T> receive(
      InputBuffer input, Duration timeout, SocketWait.Attempt<T> found) {
    return new SocketWait<>(
        this,
        OP_READ,
        timeout,
        () -> {
          T early = found.run();
          if (early != null) {
            return early;
          }
          input.fill(this);
          return found.run();
        });
  }

  /** Waits until all is written. The timeout starts again whenever the socket takes something. */
  public SocketWait<TimedSocket> send(OutputBuffer output, Duration timeout) {
    return new SocketWait<>(this, OP_WRITE, timeout, () -> trySend(output, timeout) ? this : null);
  }

  boolean trySend(OutputBuffer output, Duration timeout) throws SocketFailure {
    try {
      while (output.hasRemaining() && output.writeTo(channel) > 0) {
        if (output.hasRemaining()) {
          beginWait(OP_WRITE, timeout);
        }
      }
      return !output.hasRemaining();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  SocketWait<TimedSocket> connect(InetSocketAddress address, Duration timeout) {
    return new SocketWait<>(this, OP_CONNECT, timeout, () -> tryConnect(address) ? this : null);
  }

  private boolean tryConnect(InetSocketAddress address) throws SocketFailure {
    try {
      return channel.isConnectionPending() ? channel.finishConnect() : channel.connect(address);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private SocketFailure failure(IOException problem) {
    return new SocketFailure(Objects.requireNonNullElse(abortedBy, problem));
  }

  /** Closes so that the other side sees an error, and can't take the end for a message's end. */
  void reset() {
    try {
      channel.setOption(StandardSocketOptions.SO_LINGER, 0);
    } catch (IOException _) {
      // It is closed already.
    }
    close();
  }

  @Override
  public boolean isOpen() {
    return channel.isOpen();
  }

  @Override
  public void close() {
    RequestResources.closeQuietly(channel);
    whenClosed.accept(this);
    wake();
  }

  private void wake() {
    SelectorRegistration watching = watch;
    if (watching != null) {
      watching.wake();
    }
  }
}
