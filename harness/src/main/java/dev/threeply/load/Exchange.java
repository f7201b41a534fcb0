package dev.threeply.load;

import java.util.Optional;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * One request and what came of it. A connection fills the same object again for its next request,
 * so an observer copies what it wants to keep. Times are in nanoseconds.
 */
public final class Exchange {
  final Reply reply;
  Request request;

  /** When the request was meant to start: its place in the schedule, or else {@link #begun}. */
  long intended;

  /** When both the request and a connection for it were there. */
  long possible;

  long begun;
  long connected;
  long written;
  long firstByte;
  long ended;
  int bytesSent;
  long bytesRead;
  boolean wasRetried;
  @Nullable Wire wire;
  @Nullable Failure failure;

  Exchange(Reply reply, Request request) {
    this.reply = reply;
    this.request = request;
  }

  void begin(Request next, long intendedAt, long now) {
    request = next;
    intended = intendedAt;
    begun = now;
    wasRetried = false;
    failure = null;
    rewind();
  }

  /** Forgets an attempt, but not the time that it took. */
  void rewind() {
    connected = Clock.NEVER;
    written = Clock.NEVER;
    firstByte = Clock.NEVER;
    bytesSent = 0;
    bytesRead = 0;
    reply.expect(request);
  }

  /** What is wrong with the whole answer, if anything. */
  @Nullable Failure judge() {
    Check check = request.target().check();
    if (reply.status() != 0 && !check.accepts(reply.status())) {
      return Failure.status(reply.status());
    }
    if (check.length().orElse(bodyBytes()) != bodyBytes()) {
      return Failure.WRONG_LENGTH;
    }
    return reply.body().found() ? null : Failure.WRONG_BODY;
  }

  public Optional<Failure> failure() {
    return Optional.ofNullable(failure);
  }

  /** Whether a whole response came, good or not. */
  public boolean isAnswered() {
    return failure == null || failure.kind() == Failure.Kind.CHECK;
  }

  public long totalNanos() {
    return ended - intended;
  }

  /** From the start to the first write. */
  public long connectNanos() {
    return Math.min(connected, ended) - intended;
  }

  /** From the last write to the first byte of the answer. */
  public long waitingNanos() {
    return Math.max(0, Math.min(firstByte, ended) - Math.min(written, ended));
  }

  public int status() {
    return reply.status();
  }

  /** The response's status line and headers, as they came. */
  public String head() {
    return reply.head();
  }

  /** Whether the server agreed to keep the connection. */
  public boolean isKeptAlive() {
    return isAnswered() && reply.persists();
  }

  public long bytesSent() {
    return bytesSent;
  }

  public long bytesRead() {
    return bytesRead;
  }

  /** Without any chunk framing. */
  public long bodyBytes() {
    return reply.body().length();
  }

  public Optional<SSLSession> tlsSession() {
    return Optional.ofNullable(wire).flatMap(Wire::session);
  }
}
