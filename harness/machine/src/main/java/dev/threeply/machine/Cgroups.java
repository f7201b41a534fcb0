package dev.threeply.machine;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The control groups that limit a process, in version 1 or 2. A group's limit binds all groups
 * below it, so each list holds the process's own folder and then its ancestors, as far as they are
 * mounted.
 */
public record Cgroups(SystemFiles system, List<String> cpuFolders, List<String> pidsFolders) {
  /** Gives the part of the hierarchy that is mounted, where, the version, and the controllers. */
  private static final Pattern MOUNT =
      Pattern.compile("\\S+ \\S+ \\S+ (\\S+) (\\S+) .* - (cgroup2?) \\S+ (\\S+)");

  public static Cgroups ofThisProcess() {
    return of(SystemFiles.LOCAL, ProcessHandle.current().pid());
  }

  public static Cgroups of(SystemFiles system, long pid) {
    return new Cgroups(system, folders(system, pid, "cpu"), folders(system, pid, "pids"));
  }

  /** How many cores' worth of CPU time the tightest quota allows. Empty if there is none. */
  public OptionalDouble cpuQuota() {
    return cpuFolders.stream().flatMapToDouble(this::quotaIn).min();
  }

  /** How long a quota has kept the group from running so far, added up over the cores. */
  public Duration throttled() {
    // Since Linux 6.6 this file covers the ancestors too, even those that a container can't see.
    return cpuFolders.stream()
        .flatMap(folder -> throttledIn(folder + "/cpu.stat.local").stream())
        .findFirst()
        .orElseGet(
            () ->
                cpuFolders.stream()
                    .flatMap(folder -> throttledIn(folder + "/cpu.stat").stream())
                    .reduce(Duration.ZERO, Duration::plus));
  }

  /** How many more threads and processes the tightest task limit allows. */
  OptionalLong freeTasks() {
    return pidsFolders.stream()
        .flatMapToLong(
            folder ->
                system.number(folder + "/pids.max", "").stream()
                    .map(
                        most ->
                            Math.max(
                                0, most - system.number(folder + "/pids.current", "").orElse(0))))
        .min();
  }

  private DoubleStream quotaIn(String folder) {
    // Version 2 has the quota and the period in one file, and version 1 in two.
    List<String> quotaAndPeriod =
        Stream.of("/cpu.max", "/cpu.cfs_quota_us", "/cpu.cfs_period_us")
            .flatMap(file -> system.lines(folder + file).stream())
            .flatMap(line -> SystemFiles.words(line).stream())
            .toList();
    return quotaAndPeriod.size() == 2 && quotaAndPeriod.getFirst().matches("\\d+")
        ? DoubleStream.of(
            Double.parseDouble(quotaAndPeriod.getFirst())
                / Double.parseDouble(quotaAndPeriod.getLast()))
        : DoubleStream.empty();
  }

  private Optional<Duration> throttledIn(String file) {
    LongStream version2 =
        system.number(file, "throttled_usec ").stream().map(micros -> micros * 1000);
    return LongStream.concat(version2, system.number(file, "throttled_time ").stream())
        .mapToObj(Duration::ofNanos)
        .findFirst();
  }

  private static List<String> folders(SystemFiles system, long pid, String controller) {
    // Each line is ID:CONTROLLERS:PATH. Version 2 names no controllers, and has those that 1
    // hasn't.
    List<String[]> groups =
        system.lines("/proc/" + pid + "/cgroup").stream().map(line -> line.split(":", 3)).toList();
    boolean version1 = groups.stream().anyMatch(group -> holds(group[1], controller));
    List<MatchResult> mounts =
        system.lines("/proc/self/mountinfo").stream()
            .flatMap(line -> MOUNT.matcher(line).results())
            .filter(
                mount ->
                    version1 ? holds(mount.group(4), controller) : mount.group(3).equals("cgroup2"))
            .toList();
    return groups.stream()
        .filter(group -> version1 ? holds(group[1], controller) : group[1].isEmpty())
        .flatMap(group -> mounts.stream().flatMap(mount -> upToMount(group[2], mount)))
        .toList();
  }

  private static Stream<String> upToMount(String path, MatchResult mount) {
    // The kernel writes a space or a backslash in a mount's path as an octal escape.
    Path mounted = Path.of(mount.group(1).translateEscapes());
    return Stream.iterate(
            Path.of(path), group -> group != null && group.startsWith(mounted), Path::getParent)
        .map(
            group ->
                Path.of(mount.group(2).translateEscapes())
                    .resolve(mounted.relativize(group))
                    .toString());
  }

  private static boolean holds(String commaSeparated, String controller) {
    return List.of(commaSeparated.split(",", -1)).contains(controller);
  }
}
