package dev.threeply.helidon;

import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import dev.threeply.api.StreamHandler;
import dev.threeply.blocking.JdkPollers;
import dev.threeply.blocking.ThreadPerConnection;
import java.io.IOException;
import java.util.concurrent.ThreadFactory;

/**
 * Helidon parses each request, routes it and writes its response, in blocking code on a virtual
 * thread.
 *
 * <p>It is given the sockets, through its {@code ConnectionContext}, rather than left to accept
 * them. Its own listener stops for good when one accept fails, applies no read or write timeout,
 * and can't close one direction of a socket, so it could not pass the contract of the other
 * engines.
 */
public final class HelidonEngine implements Engine {
  private final ThreadFactory threads = Thread.ofVirtual().name("connection-", 1).factory();

  @Override
  public String name() {
    return "virtual-threads";
  }

  @Override
  public Server serve(Handler handler, Settings settings) throws IOException {
    var helidon = new HelidonSetup(HelidonConnection::route);
    JdkPollers.startNow();
    return ThreadPerConnection.start(
        settings,
        threads,
        (client, runners) -> new HelidonConnection(helidon, client, runners, handler).serve());
  }

  /** Raw TCP has no HTTP for Helidon to do, so here this engine equals its plain control. */
  @Override
  public Server serveTcp(StreamHandler handler, Settings settings) throws IOException {
    JdkPollers.startNow();
    return ThreadPerConnection.tcp(handler, settings, threads);
  }
}
