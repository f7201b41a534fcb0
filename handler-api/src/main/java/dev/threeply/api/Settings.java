package dev.threeply.api;

import java.net.InetSocketAddress;

/**
 * The settings of a server, the same for every engine. Start from {@link #builder()} or {@link
 * #onPort}.
 *
 * @param sharePort whether other processes may listen on the same port (SO_REUSEPORT)
 * @param backlog connections that the kernel holds until they are accepted
 * @param maxConnections the most clients at once; the descriptor limit may lower it
 * @param fetchConnections the most connections to each server that fetches call
 * @param threads the size of the thread-pool engine's pool
 * @param loops the event-loop engine's loops
 * @param workers the threads that run blocking code for all the loops
 */
public record Settings(
    InetSocketAddress address,
    boolean sharePort,
    int backlog,
    int maxConnections,
    int fetchConnections,
    int threads,
    int loops,
    int workers,
    Timeouts timeouts,
    Tracer tracer) {

  public Settings {
    if (address.isUnresolved()) {
      throw new IllegalArgumentException("unknown host '" + address.getHostString() + "'");
    }
    check("backlog", backlog, 1_000_000);
    check("max connections", maxConnections, 10_000_000);
    check("fetch connections", fetchConnections, 1_000_000);
    check("threads", threads, 100_000);
    check("loops", loops, 1_024);
    check("workers", workers, 100_000);
  }

  private static void check(String name, int value, int most) {
    if (value < 1 || value > most) {
      throw new IllegalArgumentException(name + " must be 1 to " + most + ", not " + value);
    }
  }

  /** The defaults, on this port of the loopback address. Port 0 picks a free one. */
  public static Settings onPort(int port) {
    return builder().port(port).build();
  }

  /** These settings with a tracer, for drawing timelines. By default nothing is recorded. */
  public Settings withTracer(Tracer other) {
    return new Settings(
        address,
        sharePort,
        backlog,
        maxConnections,
        fetchConnections,
        threads,
        loops,
        workers,
        timeouts,
        other);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Holds the defaults. */
  public static final class Builder {
    private String host = "127.0.0.1";
    private int port = 8080;
    private boolean sharePort;
    private int backlog = 4_096;
    private int maxConnections = 100_000;
    private int fetchConnections = 4_096;
    private int threads = 200;
    private int loops = 1;
    private int workers = 4;
    private Timeouts timeouts = Timeouts.DEFAULT;

    private Builder() {}

    public Builder host(String host) {
      this.host = host;
      return this;
    }

    public Builder port(int port) {
      this.port = port;
      return this;
    }

    public Builder sharePort(boolean sharePort) {
      this.sharePort = sharePort;
      return this;
    }

    public Builder backlog(int backlog) {
      this.backlog = backlog;
      return this;
    }

    public Builder maxConnections(int maxConnections) {
      this.maxConnections = maxConnections;
      return this;
    }

    public Builder fetchConnections(int fetchConnections) {
      this.fetchConnections = fetchConnections;
      return this;
    }

    public Builder threads(int threads) {
      this.threads = threads;
      return this;
    }

    public Builder loops(int loops) {
      this.loops = loops;
      return this;
    }

    public Builder workers(int workers) {
      this.workers = workers;
      return this;
    }

    public Builder timeouts(Timeouts timeouts) {
      this.timeouts = timeouts;
      return this;
    }

    public Settings build() {
      return new Settings(
          new InetSocketAddress(host, port),
          sharePort,
          backlog,
          maxConnections,
          fetchConnections,
          threads,
          loops,
          workers,
          timeouts,
          Tracer.OFF);
    }
  }
}
