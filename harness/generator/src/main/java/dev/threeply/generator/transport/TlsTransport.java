package dev.threeply.generator.transport;

import java.io.IOException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;

/** TLS over a non-blocking socket. */
final class TlsTransport implements ByteTransport {
  private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

  private final RawSocket socket;
  private final SSLEngine engine;

  /** Records from the socket, ready to be filled further. */
  private final ByteBuffer incoming;

  /** Records for the socket, ready to be written. */
  private final ByteBuffer outgoing;

  private boolean socketEnded;

  TlsTransport(RawSocket socket, SSLEngine engine) throws SSLException {
    this.socket = socket;
    this.engine = engine;
    incoming = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
    outgoing = ByteBuffer.allocate(incoming.capacity()).flip();
    engine.beginHandshake();
  }

  @Override
  public boolean handshake(ByteBuffer scratch) throws IOException {
    read(scratch, Integer.MAX_VALUE);
    if (engine.isInboundDone()) {
      // A refused certificate is thrown only by the next use of the engine.
      encrypt(NOTHING);
    }
    boolean over = engine.getHandshakeStatus() == HandshakeStatus.NOT_HANDSHAKING;
    if (!over && hasEnded()) {
      throw new SSLException("the server closed the connection in the handshake");
    }
    return over;
  }

  @Override
  public int read(ByteBuffer into, int most) throws IOException {
    incoming.limit(incoming.position() + Math.min(most, incoming.remaining()));
    int count = socket.read(incoming);
    socketEnded = count < 0;
    incoming.flip();
    boolean moving = true;
    while (moving && !engine.isInboundDone()) {
      moving = step(into);
    }
    incoming.compact();
    return Math.max(count, 0);
  }

  /** Does the one thing that the engine needs next, and tells whether that got anywhere. */
  private boolean step(ByteBuffer into) throws IOException {
    return switch (engine.getHandshakeStatus()) {
      case NEED_TASK -> {
        engine.getDelegatedTask().run();
        yield true;
      }
      case NEED_WRAP -> flush() && encrypt(NOTHING);
      default -> engine.unwrap(incoming, into).bytesConsumed() > 0;
    };
  }

  @Override
  public void write(ByteBuffer from) throws IOException {
    boolean moving = true;
    while (flush() && from.hasRemaining() && moving) {
      moving = encrypt(from);
    }
  }

  private boolean encrypt(ByteBuffer from) throws IOException {
    SSLEngineResult result;
    try {
      result = engine.wrap(from, outgoing.clear());
    } finally {
      outgoing.flip();
    }
    flush();
    return result.bytesProduced() > 0;
  }

  private boolean flush() throws IOException {
    if (outgoing.hasRemaining()) {
      socket.write(outgoing);
    }
    return !outgoing.hasRemaining();
  }

  @Override
  public boolean hasEnded() {
    return socketEnded || engine.isInboundDone();
  }

  @Override
  public boolean hasEndedCleanly() {
    return engine.isInboundDone();
  }

  /** Sends close_notify, if the socket has room for it now. */
  @Override
  public void announceClose() {
    engine.closeOutbound();
    try {
      if (flush()) {
        encrypt(NOTHING);
      }
    } catch (IOException closedByServer) {
      // There is nobody left to tell.
    }
  }

  @Override
  public boolean isBackedUp() {
    return outgoing.hasRemaining();
  }

  SSLSession session() {
    return engine.getSession();
  }
}
