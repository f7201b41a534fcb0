package dev.threeply.generator.transport;

import static java.nio.channels.SelectionKey.OP_CONNECT;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection's current socket: finds an address that answers, shakes hands, moves bytes. */
public final class ClientSocket {
  public enum State {
    CLOSED,
    CONNECTING,
    SHAKING_HANDS,
    OPEN
  }

  private final SocketContext sockets;
  private final Runnable whenReady;
  private final CloseWait parting;
  private State state = State.CLOSED;
  private @Nullable SelectionKey key;
  private @Nullable ByteTransport wire;
  private int address;
  private int addressesLeft;

  public ClientSocket(SocketContext sockets, Runnable whenReady) {
    this.sockets = sockets;
    this.whenReady = whenReady;
    this.parting = new CloseWait(sockets);
  }

  public State state() {
    return state;
  }

  public ByteTransport wire() {
    return requireNonNull(wire);
  }

  /** Takes a link that isn't open as far as it can go now, and tells whether it is open. */
  public boolean establish() throws IOException {
    if (state == State.CLOSED) {
      address = sockets.dialer().preferred();
      addressesLeft = sockets.dialer().addressCount();
      state = State.CONNECTING;
    }
    if (state == State.CONNECTING && connect()) {
      sockets.dialer().worked(address);
      state = State.SHAKING_HANDS;
      wire = sockets.dialer().wire(channel());
    }
    if (state == State.SHAKING_HANDS) {
      state = wire().shakeHands(sockets.buffer().clear()) ? State.OPEN : state;
      watch(OP_READ);
    }
    return state == State.OPEN;
  }

  private boolean connect() throws IOException {
    while (true) {
      try {
        if (key == null) {
          key = sockets.dialer().dial(address).register(sockets.selector(), OP_CONNECT, whenReady);
        }
        // Worth trying at once: over loopback the handshake is over before connect returns.
        return channel().finishConnect();
      } catch (IOException e) {
        release(SocketContext::close);
        if (--addressesLeft == 0) {
          throw e;
        }
        address = sockets.dialer().after(address);
      }
    }
  }

  /** Asks for these events, and for room to write if need be. An unchanged set costs nothing. */
  public void watch(int events) {
    int wanted = wire().isBackedUp() ? events | OP_WRITE : events;
    if (requireNonNull(key).interestOps() != wanted) {
      key.interestOps(wanted);
    }
  }

  /** Leaves the socket for the server to close. */
  public void part(long now) {
    parting.await(requireNonNull(key), now);
    key = null;
    state = State.CLOSED;
  }

  public void close() {
    parting.close();
    release(SocketContext::close);
    state = State.CLOSED;
  }

  /** Gives up on a server that is still at work, or silent. */
  public void reset() {
    if (state == State.CONNECTING) {
      sockets.dialer().after(address);
    }
    release(SocketContext::reset);
    close();
  }

  private void release(Consumer<SocketChannel> closer) {
    if (key != null) {
      closer.accept(channel());
      key = null;
    }
  }

  private SocketChannel channel() {
    return (SocketChannel) requireNonNull(key).channel();
  }
}
