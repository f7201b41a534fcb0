package dev.threeply.hosting;

import dev.threeply.machine.CoreSample;
import dev.threeply.machine.CoreShares;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Counters at one moment. They come from the kernel, so the server does no work for them.
 *
 * @param cores the server's cores, and its CPU time on them
 * @param backendCpuNanos of the backend and the database together
 * @param overflows connections that found an accept queue full, anywhere on the machine
 */
public record ServerSample(
    ProcessCounters server, CoreSample cores, long backendCpuNanos, long overflows) {

  /**
   * The server's process tree.
   *
   * @param compilerNanos the part of the CPU time that went to JIT compilers; null without a JVM
   * @param rssBytes for several processes this counts shared pages again, unlike {@link
   *     MemoryUsage}
   */
  public record ProcessCounters(@Nullable Long compilerNanos, int threads, long rssBytes) {}

  /** The server machine's monotonic clock. */
  public long nanos() {
    return cores.nanos();
  }

  public double rssMib() {
    return server.rssBytes / (double) (1 << 20);
  }

  public ServerUsage since(ServerSample earlier) {
    long elapsed = Math.max(1, nanos() - earlier.nanos());
    CoreShares shares = cores.since(earlier.cores);
    return new ServerUsage(
        Duration.ofNanos(Math.max(0, cores.cpuNanos() - earlier.cores.cpuNanos())),
        shares.cpuPercent(),
        server.compilerNanos == null || earlier.server.compilerNanos == null
            ? null
            : percent(server.compilerNanos - earlier.server.compilerNanos, elapsed),
        Math.max(server.threads, earlier.server.threads),
        shares.stealPercent(),
        shares.othersPercent(),
        shares.throttledPercent(),
        shares.interruptPercent(),
        percent(backendCpuNanos - earlier.backendCpuNanos, elapsed),
        overflows - earlier.overflows);
  }

  private static double percent(long part, long whole) {
    return 100.0 * Math.max(0, part) / whole;
  }
}
