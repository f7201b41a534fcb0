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
import java.nio.channels.ServerSocketChannel;

/** Opens a listening socket, and says how many clients the process can afford. */
final class Ports {
  /** Left for jars, files, upstream connections and the JVM itself. */
  private static final int SPARE_DESCRIPTORS = 128;

  private Ports() {}

  static ServerSocketChannel listen(Settings settings) throws IOException {
    InetSocketAddress address = settings.address();
    boolean v4 = address.getAddress() instanceof Inet4Address;
    var channel =
        ServerSocketChannel.open(v4 ? StandardProtocolFamily.INET : StandardProtocolFamily.INET6);
    try {
      if (settings.sharePort()) {
        channel.setOption(StandardSocketOptions.SO_REUSEPORT, true);
      }
      return channel.bind(address, settings.backlog());
    } catch (IOException | UnsupportedOperationException e) {
      channel.close();
      throw new BindException(
          "can't listen on %s:%d: %s"
              .formatted(address.getHostString(), address.getPort(), e.getMessage()));
    }
  }

  static int connectionCap(Settings settings) {
    if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix) {
      long free = unix.getMaxFileDescriptorCount() - unix.getOpenFileDescriptorCount();
      long affordable = Math.max(free / 2, free - SPARE_DESCRIPTORS - RefusedConnections.MOST);
      return Math.clamp(affordable, 1, settings.maxConnections());
    }
    return settings.maxConnections();
  }
}
