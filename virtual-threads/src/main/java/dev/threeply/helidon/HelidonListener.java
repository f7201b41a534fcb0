package dev.threeply.helidon;

import static java.util.Objects.requireNonNull;

import dev.threeply.api.Handler;
import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import dev.threeply.core.Listener;
import dev.threeply.core.Log;
import dev.threeply.core.Ports;
import dev.threeply.core.RunningServer;
import io.helidon.common.SerializationConfig;
import io.helidon.webserver.WebServer;
import java.io.IOException;
import java.net.BindException;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Starts and stops Helidon's WebServer, and starts another if it stops listening. */
final class HelidonListener {
  /** Descriptors that must be free for another start. With fewer, Helidon would soon stop again. */
  private static final int DESCRIPTORS_TO_RESTART = 16;

  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(2);

  /** A logger keeps its level only while someone holds it. */
  private static final Logger HELIDON_LOG = Logger.getLogger("io.helidon");

  private static final Logger HTTP_LOG =
      Logger.getLogger("io.helidon.webserver.http1.Http1Connection");

  private final RunningServer server;
  private final DeadlineSelector selector;
  private final int connectionCap;
  private @Nullable WebServer webServer;
  private volatile @Nullable ServerSocketChannel port;

  static Server start(Handler handler, Settings settings) throws IOException {
    limitEffectsOnTheJvm();
    var listener = new HelidonListener(handler, new RunningServer(settings));
    try {
      listener.listen();
    } catch (IOException | RuntimeException failure) {
      listener.server.close();
      throw failure;
    }
    listener.server.every(Listener.BACK_OFF, listener::listenAgainIfStopped);
    listener.server.whenClosing(listener::stop);
    return listener.server;
  }

  private HelidonListener(Handler handler, RunningServer server) {
    this.server = server;
    this.selector = new DeadlineSelector(handler, server);
    this.connectionCap = Ports.connectionCap(server.settings());
  }

  /** Left alone, Helidon logs each start and stop, and forbids Java deserialization to all code. */
  private static void limitEffectsOnTheJvm() {
    if (HELIDON_LOG.getLevel() == null) {
      HELIDON_LOG.setLevel(Level.OFF);
      HTTP_LOG.setLevel(Level.WARNING);
      HTTP_LOG.setFilter(
          warning -> {
            Throwable wrapped = warning.getThrown();
            Log.warn(
                "Helidon failed to read a request", wrapped == null ? null : wrapped.getCause());
            return false;
          });
    }
    try {
      var ignore = SerializationConfig.Action.IGNORE;
      SerializationConfig.builder().onNoConfig(ignore).onWrongConfig(ignore).build().configure();
    } catch (IllegalArgumentException _) {
      // The program has made its own choice already.
    }
  }

  private void listen() throws IOException {
    Settings settings = server.settings();
    Ports.checkFree(server.address(), settings); // Helidon would not say why it can't bind.
    var config =
        new SocketExposingConfig(channel -> port = channel, DeadlineSelector::accepted)
            .bindAddress(server.address())
            .backlog(settings.backlog())
            .maxTcpConnections(connectionCap)
            // Writes are neither buffered nor cut into pieces of 8 KiB.
            .useNio(false)
            .writeBufferSize(0)
            // RunningServer ends the connections, so Helidon never has to interrupt their threads.
            .shutdownGracePeriod(Duration.ofDays(365))
            .shutdownHook(false)
            .featuresDiscoverServices(false)
            .protocolsDiscoverServices(false)
            .addConnectionSelector(selector)
            .routing(HelidonConnection::addRoutes);
    if (settings.sharePort()) {
      config.putListenerSocketOption(StandardSocketOptions.SO_REUSEPORT, true);
    }
    webServer = WebServer.create(config.buildPrototype()).start();
    if (!webServer.isRunning()) {
      requireNonNull(port).close();
      throw new BindException("can't listen on " + server.address());
    }
    server.listensOn(webServer.port());
  }

  /** Helidon closes its port for good when one accept fails. Its open connections go on. */
  private synchronized void listenAgainIfStopped() {
    if (server.isClosing() || requireNonNull(port).isOpen()) {
      return;
    }
    try {
      requireDescriptors(DESCRIPTORS_TO_RESTART);
      listen();
      Log.warnAlways("Helidon stopped listening after a failed accept, and has been started again");
    } catch (IOException shortage) {
      Log.warn("can't take a connection, and will try again: " + shortage.getMessage());
    }
  }

  private static void requireDescriptors(int count) throws IOException {
    if (count > 0) {
      try (var _ = SocketChannel.open()) {
        requireDescriptors(count - 1);
      }
    }
  }

  /**
   * Helidon's stop closes the port at once, but returns only after the last connection has ended.
   */
  private synchronized void stop() {
    Thread stopping =
        Thread.ofPlatform().name("helidon-stop").daemon().start(requireNonNull(webServer)::stop);
    server.whenClosed(
        () -> {
          try {
            var _ = stopping.join(STOP_TIMEOUT);
          } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
          }
        });
  }
}
