package dev.threeply.generator.accounting;

import dev.threeply.generator.plan.EncodedRequest;
import dev.threeply.generator.plan.ResponseCheck;
import dev.threeply.generator.transport.ByteTransport;
import dev.threeply.generator.transport.ReplyReader;
import java.util.Optional;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * One request and what came of it. A connection fills the same object again for its next request,
 * so an observer copies what it wants to keep. Times are in nanoseconds.
 */
public final class Exchange {
  public final ReplyReader reply;
  public EncodedRequest request;

  /** When the request was meant to start: its place in the schedule, or else {@link #begun}. */
  public long intended;

  /** When both the request and a connection for it were there. */
  public long possible;

  long begun;
  public long connected;
  public long written;
  public long firstByte;
  public long ended;
  public int bytesSent;
  public long bytesRead;
  public boolean wasRetried;
  public @Nullable ByteTransport wire;
  public @Nullable Failure failure;

  public Exchange(ReplyReader reply, EncodedRequest request) {
    this.reply = reply;
    this.request = request;
  }

  public void begin(EncodedRequest next, long intendedAt, long now) {
    request = next;
    intended = intendedAt;
    begun = now;
    wasRetried = false;
    failure = null;
    rewind();
  }

  /** Forgets an attempt, but not the time that it took. */
  public void rewind() {
    connected = Clock.NEVER;
    written = Clock.NEVER;
    firstByte = Clock.NEVER;
    bytesSent = 0;
    bytesRead = 0;
    reply.expect(request);
  }

  /** What is wrong with the whole answer, if anything. */
  public @Nullable Failure judge() {
    ResponseCheck check = request.target().check();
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
    return Optional.ofNullable(wire).flatMap(ByteTransport::session);
  }
}
