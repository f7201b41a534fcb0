package dev.threeply.hosting;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Counters at one moment. They come from the kernel, so the server does no work for them.
 *
 * @param nanos the server machine's monotonic clock
 * @param backendCpuNanos of the backend and the database together
 * @param overflows connections that found an accept queue full, anywhere on the machine
 */
public record ServerSample(
    long nanos, Processes server, Cores cores, long backendCpuNanos, long overflows) {

  /**
   * The server's process tree.
   *
   * @param compilerNanos the part of the CPU time that went to JIT compilers; null without a JVM
   * @param rssBytes for several processes this counts shared pages again, unlike {@link
   *     MemoryUsage}
   */
  public record Processes(
      long cpuNanos, @Nullable Long compilerNanos, int threads, long rssBytes) {}

  /** The server's cores: how many, and the time that processes ran on them or was stolen. */
  public record Cores(int count, long busyNanos, long stealNanos) {}

  public double rssMib() {
    return server.rssBytes / (double) (1 << 20);
  }

  public ServerUsage since(ServerSample earlier) {
    long elapsed = Math.max(1, nanos - earlier.nanos);
    long capacity = elapsed * cores.count;
    long cpu = Math.max(0, server.cpuNanos - earlier.server.cpuNanos);
    long busy = cores.busyNanos - earlier.cores.busyNanos;
    return new ServerUsage(
        Duration.ofNanos(cpu),
        percent(cpu, capacity),
        server.compilerNanos == null || earlier.server.compilerNanos == null
            ? null
            : percent(server.compilerNanos - earlier.server.compilerNanos, elapsed),
        Math.max(server.threads, earlier.server.threads),
        percent(cores.stealNanos - earlier.cores.stealNanos, capacity),
        percent(busy - cpu, capacity),
        percent(backendCpuNanos - earlier.backendCpuNanos, elapsed),
        overflows - earlier.overflows);
  }

  private static double percent(long part, long whole) {
    return 100.0 * Math.max(0, part) / whole;
  }
}
