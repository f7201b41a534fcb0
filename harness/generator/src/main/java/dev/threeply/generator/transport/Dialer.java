package dev.threeply.generator.transport;

import dev.threeply.formats.input.BadInput;
import dev.threeply.generator.plan.Origin;
import dev.threeply.generator.plan.Plan;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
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
  RawSocket dial(int address, Poller poller, Runnable handler) throws IOException {
    return poller.connect(addresses.get(address), readsSlowly ? SLOW_READER_BUFFER : 0, handler);
  }

  ByteTransport transport(RawSocket socket) throws IOException {
    return tls == null ? new ByteTransport.Plain(socket) : new TlsTransport(socket, tls.engine());
  }
}
