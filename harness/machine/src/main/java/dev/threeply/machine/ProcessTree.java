package dev.threeply.machine;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;
import oshi.SystemInfo;
import oshi.software.os.OSProcess;

/** Samples a process together with all its descendants. */
public final class ProcessTree {
  // Fields of /proc/PID/stat, counted from the one after the command's name.
  private static final int USER_TIME = 11;
  private static final int CHILDREN_SYSTEM_TIME = 14;
  private static final int THREADS = 17;

  private ProcessTree() {}

  /** Empty when there is no such process. */
  public static Optional<ProcessUsage> sample(long pid) {
    return members(pid)
        .flatMap(member -> (Proc.exists() ? fromProc(member) : fromOshi(member)).stream())
        .reduce(ProcessUsage::plus);
  }

  /** Resident memory with each shared page divided among its users. Linux only, and slower. */
  public static OptionalLong pssBytes(long pid) {
    return members(pid)
        .flatMapToLong(member -> Proc.number("/proc/" + member + "/smaps_rollup", "Pss:").stream())
        .map(kib -> kib * 1024)
        .reduce(Long::sum);
  }

  /** The open files and sockets of the process alone. Linux only. */
  public static OptionalInt descriptors(long pid) {
    String[] open = Path.of("/proc/" + pid + "/fd").toFile().list();
    return open == null ? OptionalInt.empty() : OptionalInt.of(open.length);
  }

  private static Stream<Long> members(long pid) {
    return ProcessHandle.of(pid).stream()
        .flatMap(root -> Stream.concat(Stream.of(root), root.descendants()))
        .map(ProcessHandle::pid);
  }

  /** Unlike OSHI, this counts the time of children that have ended, as a forking server's do. */
  private static Optional<ProcessUsage> fromProc(long pid) {
    String stat = String.join(" ", Proc.lines("/proc/" + pid + "/stat"));
    if (stat.isEmpty()) {
      return Optional.empty();
    }
    List<String> fields = Proc.words(stat.substring(stat.lastIndexOf(')') + 1));
    long ticks =
        fields.subList(USER_TIME, CHILDREN_SYSTEM_TIME + 1).stream()
            .mapToLong(Long::parseLong)
            .sum();
    long rss = Proc.number("/proc/" + pid + "/status", "VmRSS:").orElse(0) * 1024;
    int threads = Integer.parseInt(fields.get(THREADS));
    return Optional.of(new ProcessUsage(Proc.TICK.multipliedBy(ticks), rss, threads, 1));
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
