package dev.threeply.helidon;

import static java.nio.channels.SelectionKey.OP_WRITE;

import dev.threeply.api.Activity;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.TimedSocket;
import io.helidon.common.buffers.BufferData;
import io.helidon.common.buffers.DataWriter;
import io.helidon.common.socket.PeerInfo;
import io.helidon.webserver.ConnectionContext;
import io.helidon.webserver.ListenerContext;
import io.helidon.webserver.Router;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;

/** Helidon's own context of a connection, except that its reader and writer have deadlines. */
final class DeadlineContext implements ConnectionContext, DataWriter {
  final ClientConnection client;
  private final ConnectionContext helidon;
  private final RequestReader reader;
  private boolean muted;

  DeadlineContext(ConnectionContext helidon, ClientConnection client) {
    this.helidon = helidon;
    this.client = client;
    this.reader = new RequestReader(helidon.serverSocket(), client);
  }

  /** Runs the code, and drops what Helidon writes meanwhile. */
  <T> T withoutWriting(Supplier<T> code) {
    muted = true;
    try {
      return code.get();
    } finally {
      muted = false;
    }
  }

  @Override
  public void writeNow(BufferData buffer) {
    if (muted) {
      return;
    }
    client.trace().mark(Activity.SEND_RESPONSE);
    TimedSocket.clearInterrupt();
    client.socket().beginWait(OP_WRITE, client.timeouts().write());
    try {
      helidon.dataWriter().writeNow(buffer);
    } finally {
      client.socket().endWait(OP_WRITE);
    }
  }

  @Override
  public void writeNow(BufferData... buffers) {
    writeNow(BufferData.create(buffers));
  }

  @Override
  public void write(BufferData buffer) {
    writeNow(buffer);
  }

  @Override
  public void write(BufferData... buffers) {
    writeNow(buffers);
  }

  @Override
  public RequestReader dataReader() {
    return reader;
  }

  @Override
  public DataWriter dataWriter() {
    return this;
  }

  @Override
  public ListenerContext listenerContext() {
    return helidon.listenerContext();
  }

  @Override
  public ExecutorService executor() {
    return helidon.executor();
  }

  @Override
  public Router router() {
    return helidon.router();
  }

  @Override
  public PeerInfo remotePeer() {
    return helidon.remotePeer();
  }

  @Override
  public PeerInfo localPeer() {
    return helidon.localPeer();
  }

  @Override
  public boolean isSecure() {
    return helidon.isSecure();
  }

  @Override
  public String socketId() {
    return helidon.socketId();
  }

  @Override
  public String childSocketId() {
    return helidon.childSocketId();
  }
}
