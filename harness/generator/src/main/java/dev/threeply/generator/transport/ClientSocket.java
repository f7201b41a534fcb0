package dev.threeply.generator.transport;

import static java.nio.channels.SelectionKey.OP_CONNECT;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * A connection's current socket. It tries each address, does any TLS handshake, and moves bytes.
 */
public final class ClientSocket {
  public enum State {
    CLOSED,
    CONNECTING,
    HANDSHAKING,
    OPEN
  }

  private final SocketContext sockets;
  private final Runnable whenReady;
  private final CloseWait closeWait;
  private State state = State.CLOSED;
  private @Nullable SelectionKey key;
  private @Nullable ByteTransport transport;
  private int address;
  private int addressesLeft;

  public ClientSocket(SocketContext sockets, Runnable whenReady) {
    this.sockets = sockets;
    this.whenReady = whenReady;
    this.closeWait = new CloseWait(sockets);
  }

  public State state() {
    return state;
  }

  private ByteTransport transport() {
    return requireNonNull(transport);
  }

  /** Goes on connecting as far as is possible now, and tells whether it is open. */
  public boolean establish() throws IOException {
    if (state == State.CLOSED) {
      address = sockets.dialer().preferred();
      addressesLeft = sockets.dialer().addressCount();
      state = State.CONNECTING;
    }
    if (state == State.CONNECTING && connect()) {
      sockets.dialer().worked(address);
      state = State.HANDSHAKING;
      transport = sockets.dialer().transport(channel());
    }
    if (state == State.HANDSHAKING) {
      state = transport().handshake(sockets.buffer().clear()) ? State.OPEN : state;
      watch(true);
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

  /** Reads at most so many bytes from the socket, and tells how many it read. */
  public int read(ByteBuffer into, int most) throws IOException {
    return transport().read(into, most);
  }

  public void write(ByteBuffer from) throws IOException {
    transport().write(from);
  }

  public boolean hasEnded() {
    return transport().hasEnded();
  }

  public boolean hasEndedCleanly() {
    return transport().hasEndedCleanly();
  }

  public boolean isBackedUp() {
    return transport().isBackedUp();
  }

  public @Nullable SSLSession tlsSession() {
    return transport() instanceof TlsTransport tls ? tls.session() : null;
  }

  /** Waits for bytes to read if asked to, and for room to write if bytes are backed up. */
  public void watch(boolean reading) {
    int events = reading ? OP_READ : 0;
    int wanted = transport().isBackedUp() ? events | OP_WRITE : events;
    if (requireNonNull(key).interestOps() != wanted) {
      key.interestOps(wanted);
    }
  }

  /** Leaves the socket for the server to close. */
  public void closeAfterServer(long now) {
    transport().announceClose();
    closeWait.await(requireNonNull(key), now);
    key = null;
    state = State.CLOSED;
  }

  public void close() {
    if (state == State.OPEN && key != null) {
      transport().announceClose();
    }
    closeWait.close();
    release(SocketContext::close);
    state = State.CLOSED;
  }

  /** Closes with a reset, for a server that is still at work or silent. */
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
