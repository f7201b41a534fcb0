package dev.threeply.helidon;

import io.helidon.common.socket.SocketOptions;
import io.helidon.webserver.WebServerConfig;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;

/**
 * Builds Helidon's configuration so that it shows the sockets that it configures. Helidon has no
 * other way to tell that its port has closed, to close one direction of a socket, or to reset one.
 */
final class SocketExposingConfig
    extends WebServerConfig.BuilderBase<SocketExposingConfig, WebServerConfig> {
  private final Consumer<ServerSocketChannel> whenListening;

  SocketExposingConfig(
      Consumer<ServerSocketChannel> whenListening, Consumer<SocketChannel> whenAccepted) {
    this.whenListening = whenListening;
    connectionOptions(new ConnectionOptions(whenAccepted).tcpNoDelay(true).buildPrototype());
  }

  @Override
  public WebServerConfig buildPrototype() {
    preBuildPrototype();
    validatePrototype();
    return new WebServerConfigImpl(this) {
      @Override
      public void configureSocket(ServerSocketChannel channel) {
        super.configureSocket(channel);
        whenListening.accept(channel);
      }
    };
  }

  private static final class ConnectionOptions
      extends SocketOptions.BuilderBase<ConnectionOptions, SocketOptions> {
    private final Consumer<SocketChannel> whenAccepted;

    ConnectionOptions(Consumer<SocketChannel> whenAccepted) {
      this.whenAccepted = whenAccepted;
    }

    @Override
    public SocketOptions buildPrototype() {
      preBuildPrototype();
      validatePrototype();
      return new SocketOptionsImpl(this) {
        @Override
        public void configureSocket(SocketChannel channel) {
          super.configureSocket(channel);
          whenAccepted.accept(channel);
        }
      };
    }
  }
}
