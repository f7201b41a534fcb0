package dev.threeply.core;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.threeply.api.Settings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.BindException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.NetworkChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** Opens a listening socket, and says how many clients the process can afford. */
public final class Ports {
  /** Left for jars, files, upstream connections and the JVM itself. */
  private static final int SPARE_DESCRIPTORS = 128;

  private Ports() {}

  static ServerSocketChannel listen(Settings settings) throws IOException {
    InetSocketAddress address = settings.address();
    boolean v4 = address.getAddress() instanceof Inet4Address;
    var channel =
        ServerSocketChannel.open(v4 ? StandardProtocolFamily.INET : StandardProtocolFamily.INET6);
    try {
      sharePortIfAsked(channel, settings);
      return channel.bind(address, settings.backlog());
    } catch (IOException | UnsupportedOperationException e) {
      channel.close();
      throw cannotListen(address, e);
    }
  }

  /** Throws what listening on the address would, without taking any client's connection. */
  public static void checkFree(InetSocketAddress address, Settings settings) throws IOException {
    try (SocketChannel probe = SocketChannel.open()) {
      sharePortIfAsked(probe, settings);
      probe.setOption(StandardSocketOptions.SO_REUSEADDR, true).bind(address);
    } catch (IOException | UnsupportedOperationException e) {
      throw cannotListen(address, e);
    }
  }

  private static void sharePortIfAsked(NetworkChannel channel, Settings settings)
      throws IOException {
    if (settings.sharePort()) {
      channel.setOption(StandardSocketOptions.SO_REUSEPORT, true);
    }
  }

  private static BindException cannotListen(InetSocketAddress address, Exception cause) {
    return new BindException(
        "can't listen on %s:%d: %s"
            .formatted(address.getHostString(), address.getPort(), cause.getMessage()));
  }

  /** The most clients at once: the setting, or fewer if descriptors would run out. */
  public static int connectionCap(Settings settings) {
    if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix) {
      long free = unix.getMaxFileDescriptorCount() - unix.getOpenFileDescriptorCount();
      long affordable =
          Math.max(free / 2, free - SPARE_DESCRIPTORS - RefusedConnections.MAX_LINGERING);
      return Math.clamp(affordable, 1, settings.maxConnections());
    }
    return settings.maxConnections();
  }
}
