package dev.threeply.machine;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The limits that cap a load level, as they apply to this process and those that it starts. */
public final class Limits {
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

  /** The lowest of the kernel's, the user's and the container's limits on platform threads. */
  public static OptionalLong threads() {
    // A Java thread maps its stack and its guard pages apart.
    LongStream byMappings =
        SystemFiles.LOCAL.number("/proc/sys/vm/max_map_count", "").stream().map(n -> n / 2);
    Stream<OptionalLong> byCount =
        Stream.of(
            SystemFiles.LOCAL.number("/proc/sys/kernel/threads-max", ""),
            SystemFiles.LOCAL.number("/proc/sys/kernel/pid_max", ""),
            SystemFiles.LOCAL.number("/proc/self/limits", "Max processes"),
            SystemFiles.LOCAL.number("/sys/fs/cgroup/pids.max", ""),
            SystemFiles.LOCAL.number("/sys/fs/cgroup/pids/pids.max", ""),
            SystemFiles.LOCAL
                .word("/proc/self/cgroup", "0::")
                .map(group -> SystemFiles.LOCAL.number("/sys/fs/cgroup" + group + "/pids.max", ""))
                .orElse(OptionalLong.empty()));
    return LongStream.concat(byMappings, byCount.flatMapToLong(OptionalLong::stream)).min();
  }
}
