package dev.threeply.machine;

import java.nio.file.Files;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import oshi.SystemInfo;
import oshi.software.os.OSProcess;

/** Samples a process together with all its descendants. */
public final class ProcessTree {
  private static final SystemFiles SYSTEM = SystemFiles.LOCAL;

  private ProcessTree() {}

  /** Empty when there is no such process. */
  public static Optional<ProcessUsage> sample(long pid) {
    return members(pid)
        .flatMap(
            member ->
                (Files.exists(SYSTEM.path("/proc/self/stat")) ? fromProc(member) : fromOshi(member))
                    .stream())
        .reduce(ProcessUsage::plus);
  }

  /** The open files and sockets of the process alone. Linux only. */
  public static OptionalInt descriptors(long pid) {
    int open = SYSTEM.names("/proc/" + pid + "/fd").size();
    return open == 0 ? OptionalInt.empty() : OptionalInt.of(open);
  }

  private static Stream<Long> members(long pid) {
    return ProcessHandle.of(pid).stream()
        .flatMap(root -> Stream.concat(Stream.of(root), root.descendants()))
        .map(ProcessHandle::pid);
  }

  /** Unlike OSHI, this counts the time of children that have ended, as a forking server's do. */
  private static Optional<ProcessUsage> fromProc(long pid) {
    long rss = SYSTEM.number("/proc/" + pid + "/status", "VmRSS:").orElse(0) * 1024;
    return ProcessStat.read(SYSTEM, "/proc/" + pid)
        .map(
            stat ->
                new ProcessUsage(stat.cpu().plus(stat.endedChildrenCpu()), rss, stat.threads(), 1));
  }

  static Optional<ProcessUsage> fromOshi(long pid) {
    OSProcess process = new SystemInfo().getOperatingSystem().getProcess((int) pid);
    if (process == null) {
      return Optional.empty();
    }
    Duration cpu = Duration.ofMillis(process.getUserTime() + process.getKernelTime());
    return Optional.of(
        new ProcessUsage(cpu, process.getResidentMemory(), process.getThreadCount(), 1));
  }
}
