package dev.threeply.machine;

import java.time.Duration;
import java.util.List;

/**
 * The counters of some cores at one moment, each added up over those cores. Two samples tell what
 * kept a process from having the cores to itself. Where the system doesn't tell, nothing shows.
 *
 * @param nanos the machine's monotonic clock
 * @param cpuNanos the CPU time of the process that is meant to run there
 * @param allProcessesNanos the time that any process ran there, that one included
 */
public record CoreSample(
    long nanos,
    int cores,
    long cpuNanos,
    long allProcessesNanos,
    long interruptNanos,
    long stealNanos,
    long throttledNanos) {
  private static final Cgroups OWN_GROUPS = Cgroups.ofThisProcess();

  /** For this process, such as the load generator. It is cheap enough for many times a second. */
  public static CoreSample ofThisProcess(List<Integer> cores) {
    Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    return of(cpu, OWN_GROUPS, cores, List.of());
  }

  /**
   * For a process that has used this much CPU time, and is in these groups.
   *
   * @param siblings hyper-threads that should be idle, since what runs there slows the cores too
   */
  public static CoreSample of(
      Duration cpu, Cgroups groups, List<Integer> cores, List<Integer> siblings) {
    CoreTimes times = CoreTimes.parse(groups.system().lines("/proc/stat"));
    CoreUse use = times.sum(cores).orElse(CoreUse.NONE);
    CoreUse withSiblings = use.plus(times.sum(siblings).orElse(CoreUse.NONE));
    return new CoreSample(
        System.nanoTime(),
        cores.size(),
        cpu.toNanos(),
        withSiblings.busy().minus(withSiblings.interrupts()).toNanos(),
        use.interrupts().toNanos(),
        use.steal().toNanos(),
        groups.throttled().toNanos());
  }

  public CoreShares since(CoreSample earlier) {
    return since(earlier, Duration.ZERO);
  }

  /** Where helpers, such as a backend, used this much of the cores, and don't count as others. */
  public CoreShares since(CoreSample earlier, Duration helpersCpu) {
    long capacity = Math.max(1, nanos - earlier.nanos) * cores;
    long cpu = Math.max(0, cpuNanos - earlier.cpuNanos);
    return new CoreShares(
        percent(cpu, capacity),
        percent(interruptNanos - earlier.interruptNanos, capacity),
        percent(
            allProcessesNanos - earlier.allProcessesNanos - cpu - helpersCpu.toNanos(), capacity),
        percent(stealNanos - earlier.stealNanos, capacity),
        Math.min(100, percent(throttledNanos - earlier.throttledNanos, capacity)));
  }

  private static double percent(long part, long whole) {
    return 100.0 * Math.max(0, part) / whole;
  }
}
