package dev.threeply.compare;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.hosting.ServerUsage;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * What went on around a window, and the reasons that gives to distrust it.
 *
 * @param apart whether the server had cores of its own
 */
record WindowConditions(ServerUsage server, GeneratorCores generator, boolean apart) {
  static final double NOISY_STEAL = 5;

  /** The kernel charges CPU time by the tick, so a short window's sums are off by several %. */
  private static final double NOISY_OTHERS = 15;

  private static final double BUSY = 90;
  private static final double BUSY_COMPILER = 5;

  /** Five ticks: less CPU time than this is too coarse to divide among requests. */
  private static final Duration LEAST_CPU = Duration.ofMillis(50);

  /** Who used the generator's cores, in percent of them all. */
  record GeneratorCores(double own, double backend, double others, double steal) {}

  double steal() {
    return Math.max(server.stealPercent(), generator.steal());
  }

  /** Without pinning, our own processes are each other's "others". */
  boolean isNoisy() {
    double others = apart ? Math.max(server.othersPercent(), generator.others()) : 0;
    return steal() >= NOISY_STEAL || others >= NOISY_OTHERS;
  }

  /** At a low rate, a method can reach the JIT's threshold long after all seemed quiet. */
  boolean isCompilingOnFullCores() {
    Double compiler = server.compilerPercent();
    return compiler != null && compiler >= BUSY_COMPILER && server.cpuPercent() >= BUSY;
  }

  /** Adds the server's costs for so many good responses, and the flags. */
  Row describe(Row row, long responses) {
    double backend = server.backendCpuPercent();
    boolean readable = server.cpu().compareTo(LEAST_CPU) >= 0;
    Row described =
        row.with(
                Column.CPU_US_PER_REQUEST,
                readable ? server.cpu().toNanos() / 1e3 / responses : Double.NaN)
            .with(Column.SERVER_CPU_PERCENT, server.cpuPercent())
            .with(Column.BACKEND_CPU_PERCENT, backend > 0 ? backend : Double.NaN)
            .with(Column.STEAL_PERCENT, steal())
            .with(Column.THREADS, server.threads());
    return LevelResult.flagged(described, flags());
  }

  List<Flag> flags() {
    // Generator and backend can fill a core between them, though neither looks busy by itself.
    boolean full = generator.own() + generator.backend() >= BUSY;
    boolean mostlyBackend = generator.backend() > generator.own();
    Map<Flag, Boolean> raised =
        Map.of(
            Flag.NOISY,
            isNoisy(),
            Flag.NOT_STEADY,
            isCompilingOnFullCores(),
            Flag.UNPINNED,
            !apart,
            Flag.GENERATOR_BOUND,
            full && !mostlyBackend,
            Flag.BACKEND_BOUND,
            server.backendCpuPercent() >= BUSY || (full && mostlyBackend),
            Flag.BACKLOG_OVERFLOW,
            server.overflows() > 0);
    return raised.keySet().stream().filter(raised::get).sorted().toList();
  }
}
