package dev.threeply.generator;

import static java.nio.channels.SelectionKey.OP_READ;

import dev.threeply.generator.accounting.Clock;
import dev.threeply.generator.accounting.Exchange;
import dev.threeply.generator.accounting.Failure;
import dev.threeply.generator.plan.EncodedRequest;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.transport.ClientSocket;
import dev.threeply.generator.transport.FixedDelayTimers;
import dev.threeply.generator.transport.ReplyReader;
import dev.threeply.generator.transport.SocketContext;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One client. It carries one request at a time, on a new socket whenever the last has closed. */
final class ClientConnection {
  /** Hears of a connection's progress, on the loop's thread. */
  interface Owner {
    /** {@link #open} has succeeded or failed. */
    void settled(ClientConnection connection);

    void ended(ClientConnection connection);
  }

  private static final int REQUEST_TIMEOUT = 408;

  final Exchange exchange;

  /** When it could have taken its next request. */
  long freeSince;

  private final Owner owner;
  private final ByteBuffer buffer;
  private final ClientSocket link;
  private final FixedDelayTimers.Timer deadline;
  private final FixedDelayTimers.Timer pause;
  private final boolean keepsAlive;

  /** Bytes to read between two pauses, and how many of them are left. */
  private final long ration;

  private long allowance;
  private boolean opening;
  private boolean busy;

  /** Whether the socket was open before this request, so that the server may have given it up. */
  private boolean reused;

  ClientConnection(Plan plan, SocketContext sockets, EncodedRequest first, Owner owner) {
    this.owner = owner;
    exchange = new Exchange(ReplyReader.forPlan(plan), first);
    buffer = sockets.buffer();
    link = new ClientSocket(sockets, this::advance);
    deadline = sockets.deadlines().timer(this::timeOut);
    pause = sockets.pauses().timer(this::resume);
    keepsAlive = !plan.has(Plan.Option.NEW_CONNECTIONS);
    ration = plan.clients().readRate().orElse(Long.MAX_VALUE) / SocketContext.READS_A_SECOND;
    allowance = ration;
  }

  boolean isOpen() {
    return link.state() == ClientSocket.State.OPEN;
  }

  boolean isBusy() {
    return busy;
  }

  /** Connects ahead of the first request. */
  void open(long now) {
    if (busy || isOpen()) {
      owner.settled(this);
      return;
    }
    opening = true;
    deadline.set(now);
    advance();
  }

  void start(EncodedRequest request, long intended, long now) {
    exchange.begin(request, intended, now);
    busy = true;
    reused = isOpen();
    deadline.set(now);
    if (reused) {
      send(now);
    } else {
      advance();
    }
  }

  /** Does whatever the socket is ready for. */
  private void advance() {
    try {
      if (isOpen()) {
        receive();
      } else if (link.establish()) {
        exchange.reply.connected();
        exchange.wire = link.wire();
        allowance = ration;
        if (busy) {
          send(Clock.now());
        } else {
          deadline.cancel();
        }
        settle();
      }
    } catch (ProtocolException e) {
      fail(Failure.talking(e));
    } catch (IOException e) {
      lost(
          link.state() == ClientSocket.State.CONNECTING
              ? Failure.connecting(e)
              : Failure.talking(e));
    }
  }

  private void send(long now) {
    exchange.connected = Math.min(exchange.connected, now);
    ByteBuffer bytes = exchange.request.bytes().position(exchange.bytesSent);
    try {
      link.wire().write(bytes);
    } catch (IOException closedByServer) {
      // It may have refused a large body with a proper answer. The next read will tell.
    }
    exchange.bytesSent = bytes.position();
    if (!bytes.hasRemaining() && !link.wire().isBackedUp()) {
      exchange.written = now;
    }
    watch();
  }

  private void receive() throws IOException {
    allowance -= link.wire().read(buffer.clear(), (int) Math.min(allowance, buffer.capacity()));
    buffer.flip();
    long now = Clock.now();
    if (busy && buffer.hasRemaining() && take(now)) {
      answered(now);
    } else if (link.wire().hasEnded()) {
      closedByServer(now);
    } else if (!busy && isUnasked()) {
      link.close();
    } else if (busy && exchange.written == Clock.NEVER) {
      send(now);
    }
    if (isOpen()) {
      throttle(now);
    }
  }

  private boolean take(long now) throws ProtocolException {
    exchange.firstByte = Math.min(exchange.firstByte, now);
    exchange.bytesRead += buffer.remaining();
    return exchange.reply.read(buffer);
  }

  /** Whether the buffer holds bytes that would be mistaken for the next answer. */
  private boolean isUnasked() {
    exchange.reply.skipUnasked(buffer);
    return buffer.hasRemaining();
  }

  private void answered(long now) {
    if (reused && exchange.status() == REQUEST_TIMEOUT) {
      retry();
      return;
    }
    if (link.wire().hasEnded() || exchange.written == Clock.NEVER || isUnasked()) {
      link.close();
    } else if (!keepsAlive || !exchange.reply.persists()) {
      link.part(now);
    }
    end(exchange.judge(), now);
  }

  private void closedByServer(long now) {
    if (busy && exchange.reply.endsAtClose()) {
      answered(now);
    } else {
      lost(exchange.bytesRead == 0 ? Failure.CLOSED : Failure.TRUNCATED);
    }
  }

  /** A server may end a kept-alive connection just as a request sets out (RFC 9112, 9.5). */
  private void lost(Failure failure) {
    if (busy && reused && exchange.bytesRead == 0) {
      retry();
    } else {
      fail(failure);
    }
  }

  private void retry() {
    link.close();
    reused = false;
    exchange.wasRetried = true;
    exchange.rewind();
    advance();
  }

  private void throttle(long now) {
    if (allowance <= 0) {
      allowance = 0;
      pause.set(now);
    }
    watch();
  }

  private void resume() {
    allowance = ration;
    if (isOpen()) {
      watch();
    }
  }

  private void watch() {
    link.watch(allowance > 0 ? OP_READ : 0);
  }

  private void timeOut() {
    Failure late = exchange.bytesRead == 0 ? Failure.NO_ANSWER : Failure.SLOW_ANSWER;
    abort(isOpen() ? late : Failure.NO_CONNECTION);
  }

  /** Drops the socket, and ends any request on it for this reason. */
  void abort(Failure failure) {
    link.reset();
    fail(failure);
  }

  void close() {
    link.close();
  }

  private void fail(Failure failure) {
    link.close();
    deadline.cancel();
    if (busy) {
      end(failure, Clock.now());
    }
    settle();
  }

  private void end(@Nullable Failure failure, long now) {
    deadline.cancel();
    busy = false;
    exchange.failure = failure;
    exchange.ended = now;
    owner.ended(this);
  }

  private void settle() {
    if (opening) {
      opening = false;
      owner.settled(this);
    }
  }
}
