package dev.threeply.core;

import dev.threeply.api.Body;
import dev.threeply.api.HttpException;
import dev.threeply.api.Task;
import dev.threeply.api.WholeBody;
import dev.threeply.wire.Limits;
import dev.threeply.wire.RequestHead;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;

/** A request's body. A client that waits for "100 Continue" gets it when the body is first read. */
final class RequestBody extends IncomingBody {
  private final RequestHead head;
  private final Transport transport;

  // A fetch may read this body on another thread while the response is being written.
  private volatile boolean awaitsContinue;
  private volatile boolean responseBegun;
  private volatile boolean broken;
  private volatile boolean complete;
  private final AtomicLong received = new AtomicLong();

  RequestBody(RequestHead head, Transport transport) {
    super(transport::readBody);
    this.head = head;
    this.transport = transport;
    this.awaitsContinue = head.expectsContinue();
  }

  @Override
  public OptionalLong length() {
    return head.length();
  }

  @Override
  Task<Optional<ByteBuffer>> read() {
    Task<Optional<ByteBuffer>> piece = super.read().map(this::count);
    return awaitsContinue ? sendContinueIfAwaited().then(_ -> piece) : piece;
  }

  Task<?> sendContinueIfAwaited() {
    if (!awaitsContinue || responseBegun) {
      return Task.done(true);
    }
    awaitsContinue = false;
    return transport.sendContinue();
  }

  private Optional<ByteBuffer> count(Optional<ByteBuffer> piece) {
    complete = piece.isEmpty();
    received.addAndGet(complete ? 0 : piece.get().remaining());
    return piece;
  }

  @Override
  Throwable onFailure(Throwable cause) {
    broken = true;
    if (cause instanceof SocketFailure socket) {
      return socket.timedOut()
          ? new HttpException(408, "the body took too long to arrive", cause)
          : new HttpException(400, "the body is cut short", cause);
    }
    return cause;
  }

  /**
   * Notes that the response is about to be sent, and says whether another request could follow. It
   * can't if much of this body is unread, unless the response is a stream, which may still read it.
   */
  boolean beginResponse(Body response) {
    responseBegun = true;
    boolean skippable = !(response instanceof WholeBody) || unreadBytes() <= Limits.SKIPPED_BYTES;
    return !broken && !awaitsContinue && skippable;
  }

  private long unreadBytes() {
    return head.length().isPresent() ? head.length().getAsLong() - received.get() : 0;
  }

  /** Skips what the handler left unread, if that is little. Gives whether the end was reached. */
  Task<Boolean> skipRest() {
    close();
    return broken || unreadBytes() > Limits.SKIPPED_BYTES
        ? Task.done(false)
        : skipUpTo(received.get() + Limits.SKIPPED_BYTES).recover(_ -> Task.done(false));
  }

  private Task<Boolean> skipUpTo(long limit) {
    return complete || received.get() > limit
        ? Task.done(complete)
        : read().then(_ -> skipUpTo(limit));
  }
}
