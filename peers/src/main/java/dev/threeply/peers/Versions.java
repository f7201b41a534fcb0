package dev.threeply.peers;

import io.helidon.common.Version;
import io.netty.channel.Channel;
import org.eclipse.jetty.util.Jetty;

/** Prints the version of a peer's library, which also shows that the peers have been built. */
final class Versions {
  private Versions() {}

  static void main(String[] args) {
    System.out.println(
        switch (args[0]) {
          case "netty" ->
              "Netty %s on %s"
                  .formatted(
                      Channel.class.getPackage().getImplementationVersion(),
                      NettyTransport.best().name());
          case "jetty" -> "Jetty " + Jetty.VERSION;
          case "helidon" -> "Helidon " + Version.class.getPackage().getImplementationVersion();
          default -> throw new IllegalArgumentException("choose netty, jetty or helidon");
        });
  }
}
