package dev.threeply.generator.transport;

import dev.threeply.formats.input.BadInput;
import dev.threeply.generator.plan.Origin;
import dev.threeply.generator.plan.Plan;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.channels.SocketChannel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens a run's sockets, to whichever of the host's addresses answers. */
public final class Dialer {
  /** So small that a slow reader holds the server back, and doesn't just fill the kernel. */
  private static final int SLOW_READER_BUFFER = 16 * 1024;

  private final List<InetSocketAddress> addresses;
  private final @Nullable TlsEngines tls;
  private final boolean readsSlowly;
  private volatile int preferred;

  public Dialer(Plan plan, List<InetAddress> hosts) throws IOException {
    addresses =
        hosts.stream().map(host -> new InetSocketAddress(host, plan.origin().port())).toList();
    tls = plan.origin().scheme() == Origin.Scheme.HTTPS ? new TlsEngines(plan) : null;
    readsSlowly = plan.clients().readRate().isPresent();
  }

  public static Dialer resolving(Plan plan) throws IOException {
    String host = plan.origin().host();
    try {
      return new Dialer(plan, List.of(InetAddress.getAllByName(host)));
    } catch (UnknownHostException e) {
      throw new BadInput("the host " + host + " is unknown: check the URL's spelling", e);
    }
  }

  int addressCount() {
    return addresses.size();
  }

  int preferred() {
    return preferred;
  }

  /** Notes that an address didn't answer, and gives the one to try next. */
  int after(int failed) {
    int next = (failed + 1) % addresses.size();
    preferred = next;
    return next;
  }

  void worked(int address) {
    preferred = address;
  }

  /** A socket that has begun to connect. */
  SocketChannel dial(int address) throws IOException {
    InetSocketAddress server = addresses.get(address);
    SocketChannel channel = open(server);
    try {
      channel.configureBlocking(false);
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
      if (readsSlowly) {
        channel.setOption(StandardSocketOptions.SO_RCVBUF, SLOW_READER_BUFFER);
      }
      channel.connect(server);
      return channel;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private static SocketChannel open(InetSocketAddress server) throws IOException {
    boolean isIpv4 = server.getAddress() instanceof Inet4Address;
    try {
      return SocketChannel.open(
          isIpv4 ? StandardProtocolFamily.INET : StandardProtocolFamily.INET6);
    } catch (UnsupportedOperationException e) {
      throw new IOException("this machine has no IPv6", e);
    } catch (SocketException e) {
      throw new OutOfSockets(e);
    }
  }

  ByteTransport transport(SocketChannel channel) throws IOException {
    return tls == null ? new ByteTransport.Plain(channel) : new TlsTransport(channel, tls.engine());
  }

  /** The system gave no socket, which says nothing about the server. */
  public static final class OutOfSockets extends IOException {
    private static final long serialVersionUID = 1;

    OutOfSockets(SocketException cause) {
      super(cause);
    }
  }
}
