package dev.threeply.core;

import static java.util.Objects.requireNonNull;

import dev.threeply.api.Response;
import dev.threeply.wire.RequestHead;
import dev.threeply.wire.ResponseHead;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Ends a handler that takes too long to come up with a response. The server's clock thread takes up
 * to three steps, each only if the handler is still running:
 *
 * <ol>
 *   <li>It cancels the request, which ends any wait that the engine performs.
 *   <li>It interrupts the threads that are inside the handler, its steps or its blocking code.
 *   <li>It sends the 504 itself and closes the socket, since nothing can stop that code.
 * </ol>
 */
final class HandlerDeadline {
  static final Response TIMEOUT_RESPONSE = Response.text(504, "the handler took too long\n");

  /** An interrupt would close a socket that is in use, so the cancelled waits get time to end. */
  private static final Duration UNTIL_INTERRUPT = Duration.ofMillis(250);

  private static final Duration UNTIL_CLOSE = Duration.ofSeconds(1);

  private enum State {
    STOPPED,
    STARTED,
    SEEN_BY_CLOCK,
    CANCELLED,
    INTERRUPTED,
    CLOSED
  }

  private final Cancellation cancellation;
  private final AtomicReference<State> state = new AtomicReference<>(State.STOPPED);
  private @Nullable RequestHead request;

  /** The threads inside a step or blocking code. */
  private @Nullable List<Thread> inHandlerCode;

  /** The thread inside {@link Handler#handle}, which should not block there but might. */
  private volatile @Nullable Thread inHandler;

  /** When the clock thread takes its next step. */
  private long dueAt;

  HandlerDeadline(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  void start(RequestHead request) {
    this.request = request;
    inHandler = Thread.currentThread();
    state.setRelease(State.STARTED);
  }

  void handlerReturned() {
    inHandler = null;
    if (hasPassed()) {
      synchronized (this) {
        TimedSocket.clearInterrupt();
      }
    }
  }

  /** Says whether the handler was in time. Either way, the response can now be written. */
  boolean stop() {
    State last = state.getAndSet(State.STOPPED);
    boolean inTime = last == State.STARTED || last == State.SEEN_BY_CLOCK;
    if (!inTime) {
      synchronized (this) {
        cancellation.clear();
      }
    }
    request = null;
    return inTime;
  }

  boolean hasPassed() {
    return state.get().compareTo(State.CANCELLED) >= 0;
  }

  synchronized void enterHandlerCode() {
    if (inHandlerCode == null) {
      inHandlerCode = new ArrayList<>(1);
    }
    inHandlerCode.add(Thread.currentThread());
  }

  synchronized void leaveHandlerCode() {
    requireNonNull(inHandlerCode).remove(Thread.currentThread());
    TimedSocket.clearInterrupt();
  }

  /** Called by the clock thread now and then. */
  void check(long now, Duration timeout, Connection connection) {
    State seen = state.get();
    if (seen == State.STARTED && state.compareAndSet(seen, State.SEEN_BY_CLOCK)) {
      dueAt = now + timeout.toNanos();
    } else if (seen != State.STOPPED && now - dueAt > 0) {
      takeNextStep(now, timeout, connection);
    }
  }

  private synchronized void takeNextStep(long now, Duration timeout, Connection connection) {
    RequestHead late = request;
    if (late != null && state.compareAndSet(State.SEEN_BY_CLOCK, State.CANCELLED)) {
      dueAt = now + UNTIL_INTERRUPT.toNanos();
      cancellation.cancelAfterTimeout(timeout);
      Log.warn(
          "%s failed: the handler gave no response within %d ms"
              .formatted(late.describe(), timeout.toMillis()));
    } else if (state.compareAndSet(State.CANCELLED, State.INTERRUPTED)) {
      dueAt = now + UNTIL_CLOSE.toNanos();
      Optional.ofNullable(inHandler).ifPresent(Thread::interrupt);
      if (inHandlerCode != null) {
        inHandlerCode.forEach(Thread::interrupt);
      }
    } else if (state.compareAndSet(State.INTERRUPTED, State.CLOSED)) {
      // The write may block, which the clock thread must not.
      Thread.ofPlatform()
          .name("handler-timeout")
          .daemon()
          .start(() -> connection.sendAndClose(ResponseHead.refusal(TIMEOUT_RESPONSE)));
    }
  }
}
