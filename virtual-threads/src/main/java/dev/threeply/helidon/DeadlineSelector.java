package dev.threeply.helidon;

import static java.util.Objects.requireNonNull;

import dev.threeply.api.Handler;
import dev.threeply.blocking.RunnerFactory;
import dev.threeply.core.ClientConnection;
import dev.threeply.core.RunningServer;
import dev.threeply.wire.Limits;
import io.helidon.common.buffers.BufferData;
import io.helidon.webserver.CloseConnectionException;
import io.helidon.webserver.ConnectionContext;
import io.helidon.webserver.http1.Http1Config;
import io.helidon.webserver.http1.Http1ConnectionSelector;
import io.helidon.webserver.spi.ServerConnection;
import io.helidon.webserver.spi.ServerConnectionSelector;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Hands each connection to Helidon's own HTTP/1.1 selector, with deadlines on its reads and writes.
 */
final class DeadlineSelector implements ServerConnectionSelector {
  /** Helidon's listener thread makes each connection's thread, which so inherits its socket. */
  private static final InheritableThreadLocal<SocketChannel> ACCEPTED =
      new InheritableThreadLocal<>();

  /** Paths and headers are checked once, by the same code as on the other engines. */
  private final Http1ConnectionSelector http1 =
      Http1ConnectionSelector.builder()
          .config(
              Http1Config.builder()
                  .maxPrologueLength(Limits.HEAD_BYTES)
                  .maxHeadersSize(Limits.HEAD_BYTES)
                  .validatePrologue(false)
                  .validatePath(false)
                  .validateRequestHeaders(false)
                  .validateResponseHeaders(false)
                  .sendKeepAliveHeader(false)
                  .log(log -> log.receiveLog(false).sendLog(false))
                  .build())
          .build();

  private final AtomicLong connections = new AtomicLong();
  private final Handler handler;
  private final RunningServer server;
  private final RunnerFactory runners;

  DeadlineSelector(Handler handler, RunningServer server) {
    this.handler = handler;
    this.server = server;
    this.runners =
        new RunnerFactory(server, Thread::startVirtualThread, Thread::startVirtualThread);
  }

  static void accepted(SocketChannel socket) {
    ACCEPTED.set(socket);
  }

  @Override
  public ServerConnection connection(ConnectionContext helidon) {
    Thread.currentThread().setName("connection-" + connections.incrementAndGet());
    try {
      var client = ClientConnection.open(server, server.adopt(requireNonNull(ACCEPTED.get())));
      var context = new DeadlineContext(helidon, client);
      return new HelidonConnection(
          http1.connection(context), context, runners.runnerFor(client), handler);
    } catch (IOException closed) {
      throw new CloseConnectionException("the client has left", closed);
    } finally {
      ACCEPTED.remove();
    }
  }

  @Override
  public int bytesToIdentifyConnection() {
    return 0;
  }

  @Override
  public Support supports(BufferData firstBytes) {
    return Support.SUPPORTED;
  }

  @Override
  public Set<String> supportedApplicationProtocols() {
    return http1.supportedApplicationProtocols();
  }
}
