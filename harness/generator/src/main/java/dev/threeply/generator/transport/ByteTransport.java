package dev.threeply.generator.transport;

import java.io.IOException;
import java.nio.ByteBuffer;

/** The bytes of one connection, encrypted or not. No method blocks. */
sealed interface ByteTransport permits ByteTransport.Plain, TlsTransport {
  /** Takes the handshake as far as it can go now, and tells whether it is over. */
  boolean handshake(ByteBuffer scratch) throws IOException;

  /** Takes at most so many bytes from the socket, and tells how many it took. */
  int read(ByteBuffer into, int most) throws IOException;

  /** Whether the server has sent all that it will. */
  boolean hasEnded();

  /** Whether that end was the server's own doing, as far as the protocol can tell. */
  default boolean hasEndedCleanly() {
    return hasEnded();
  }

  /** Tells the server that nothing more will be sent, if the protocol has a message for that. */
  default void announceClose() {}

  void write(ByteBuffer from) throws IOException;

  /** Whether bytes wait for room in the socket. */
  boolean isBackedUp();

  final class Plain implements ByteTransport {
    private final RawSocket socket;
    private boolean ended;
    private boolean backedUp;

    Plain(RawSocket socket) {
      this.socket = socket;
    }

    @Override
    public boolean handshake(ByteBuffer scratch) {
      return true;
    }

    @Override
    public int read(ByteBuffer into, int most) throws IOException {
      int count = socket.read(into.limit(Math.min(most, into.capacity())));
      ended = count < 0;
      return Math.max(count, 0);
    }

    @Override
    public boolean hasEnded() {
      return ended;
    }

    @Override
    public void write(ByteBuffer from) throws IOException {
      backedUp = false;
      socket.write(from);
      backedUp = from.hasRemaining();
    }

    @Override
    public boolean isBackedUp() {
      return backedUp;
    }
  }
}
