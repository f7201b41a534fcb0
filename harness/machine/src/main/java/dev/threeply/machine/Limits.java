package dev.threeply.machine;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The limits that cap a load level, as they apply to this process and those that it starts. */
public final class Limits {
  /**
   * A JVM raises its soft limit to the hard one as it starts, so only the hard one is left to
   * raise.
   */
  public static final String RAISE_DESCRIPTORS =
      "raise the hard limit on open files ('threeply doctor' says where)";

  /** The range stays above the ports that compare's servers listen on. */
  public static final String RAISE_PORTS =
      "run 'sudo sysctl net.ipv4.ip_local_port_range=\"30000 65535\"'";

  public static final String RAISE_THREADS =
      "raise the limit on threads ('threeply doctor' says where)";

  private Limits() {}

  /** Files and sockets that one process may hold. */
  public static OptionalLong descriptors() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        ? OptionalLong.of(unix.getMaxFileDescriptorCount())
        : OptionalLong.empty();
  }

  /** How many more this process may open. */
  public static OptionalLong freeDescriptors() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        ? OptionalLong.of(unix.getMaxFileDescriptorCount() - unix.getOpenFileDescriptorCount())
        : OptionalLong.empty();
  }

  /** Connections that one source address can hold toward one server port. */
  public static OptionalLong ports() {
    return SystemFiles.LOCAL.lines("/proc/sys/net/ipv4/ip_local_port_range").stream()
        .map(SystemFiles::words)
        .mapToLong(range -> Long.parseLong(range.getLast()) - Long.parseLong(range.getFirst()) + 1)
        .findFirst();
  }

  /** The longest accept queue that the kernel allows. It cuts a longer backlog without a word. */
  public static OptionalLong backlog() {
    return SystemFiles.LOCAL.number("/proc/sys/net/core/somaxconn", "");
  }

  /** The lowest of the kernel's, the user's and the cgroups' limits on platform threads. */
  public static OptionalLong threads() {
    return threads(Cgroups.ofThisProcess());
  }

  static OptionalLong threads(Cgroups groups) {
    SystemFiles system = groups.system();
    // A Java thread takes two mappings: its stack, and its guard pages.
    LongStream byMappings =
        system.number("/proc/sys/vm/max_map_count", "").stream().map(n -> n / 2);
    Stream<OptionalLong> byCount =
        Stream.of(
            system.number("/proc/sys/kernel/threads-max", ""),
                system.number("/proc/sys/kernel/pid_max", ""),
            system.number("/proc/self/limits", "Max processes"), groups.freeTasks());
    return LongStream.concat(byMappings, byCount.flatMapToLong(OptionalLong::stream)).min();
  }
}
