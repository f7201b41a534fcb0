package dev.threeply.helidon;

import dev.threeply.api.Activity;
import dev.threeply.blocking.BlockingSockets;
import dev.threeply.core.Trace;
import dev.threeply.core.WireWriter;
import dev.threeply.wire.OutputBuffer;
import io.helidon.common.buffers.BufferData;
import io.helidon.common.buffers.DataReader;
import io.helidon.common.buffers.DataWriter;
import io.helidon.common.socket.PeerInfo;
import io.helidon.webserver.ConnectionContext;
import io.helidon.webserver.ListenerContext;
import io.helidon.webserver.Router;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.security.Principal;
import java.security.cert.Certificate;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;

/** A client's socket in the shape that Helidon expects. */
final class HelidonSocketContext implements ConnectionContext, DataWriter {
  private record Peer(InetSocketAddress address) implements PeerInfo {
    @Override
    public String host() {
      return address.getHostString();
    }

    @Override
    public int port() {
      return address.getPort();
    }

    @Override
    public Optional<Principal> tlsPrincipal() {
      return Optional.empty();
    }

    @Override
    public Optional<Certificate[]> tlsCertificates() {
      return Optional.empty();
    }
  }

  private final HelidonSetup helidon;
  private final DataReader reader;
  private final WireWriter wire;
  private final Trace trace;
  private final Peer remote;

  HelidonSocketContext(HelidonSetup helidon, Supplier<byte[]> input, WireWriter wire, Trace trace) {
    this.trace = trace;
    this.helidon = helidon;
    this.reader = DataReader.create(input);
    this.wire = wire;
    this.remote = new Peer(wire.socket().remoteAddress());
  }

  @Override
  public void writeNow(BufferData buffer) {
    trace.mark(Activity.SEND_RESPONSE);
    try {
      BlockingSockets.await(
          wire.socket().send(OutputBuffer.of(buffer.readBytes()), wire.timeout()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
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
  public DataReader dataReader() {
    return reader;
  }

  @Override
  public DataWriter dataWriter() {
    return this;
  }

  @Override
  public ListenerContext listenerContext() {
    return helidon;
  }

  @Override
  public Router router() {
    return helidon.router();
  }

  @Override
  public ExecutorService executor() {
    return helidon.executor();
  }

  @Override
  public PeerInfo remotePeer() {
    return remote;
  }

  @Override
  public PeerInfo localPeer() {
    return new Peer(wire.socket().localAddress());
  }

  @Override
  public boolean isSecure() {
    return false;
  }

  @Override
  public String socketId() {
    return localPeer().address().toString();
  }

  @Override
  public String childSocketId() {
    return remotePeer().address().toString();
  }
}
