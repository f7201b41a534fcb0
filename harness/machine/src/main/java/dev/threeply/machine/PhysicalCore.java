package dev.threeply.machine;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;

/**
 * One core of the processor.
 *
 * @param cpus the numbers that Linux gives it: two or more if it has hyper-threads
 * @param efficiency whether it is of the slower kind, in a processor that has two
 */
public record PhysicalCore(List<Integer> cpus, boolean efficiency) {
  /** A core below this share of the fastest is of a slower kind, and not just a weaker specimen. */
  private static final double SLOWER_KIND = 0.8;

  /** The cores that this process may run on, with only the CPUs that it may use. */
  public static List<PhysicalCore> allowed() {
    return among(Pinning.allowedCores(), SystemFiles.LOCAL);
  }

  /** Where the system doesn't tell, each CPU counts as a core. */
  public static List<PhysicalCore> among(List<Integer> cpus, SystemFiles system) {
    // Intel lists its efficiency cores. Arm's have a lower capacity, and AMD's a lower top speed.
    var slower = new HashSet<>(cpuList(system, "/sys/devices/cpu_atom/cpus"));
    slower.addAll(slowerBy("cpu_capacity", cpus, system));
    slower.addAll(slowerBy("cpufreq/cpuinfo_max_freq", cpus, system));
    return cpus.stream()
        .map(
            cpu -> {
              List<Integer> siblings =
                  cpuList(system, fileOf(cpu, "topology/thread_siblings_list"));
              return cpus.stream()
                  .filter(other -> other.equals(cpu) || siblings.contains(other))
                  .toList();
            })
        .distinct()
        .map(siblings -> new PhysicalCore(siblings, slower.containsAll(siblings)))
        .toList();
  }

  private static List<Integer> slowerBy(String file, List<Integer> cpus, SystemFiles system) {
    var speeds = new HashMap<Integer, Long>();
    cpus.forEach(
        cpu -> system.number(fileOf(cpu, file), "").ifPresent(speed -> speeds.put(cpu, speed)));
    long fastest = speeds.values().stream().max(Long::compare).orElse(0L);
    return cpus.stream()
        .filter(cpu -> speeds.getOrDefault(cpu, fastest) < SLOWER_KIND * fastest)
        .toList();
  }

  private static List<Integer> cpuList(SystemFiles system, String file) {
    return system
        .word(file, "")
        .filter(list -> !list.isEmpty())
        .map(Pinning::parse)
        .orElse(List.of());
  }

  private static String fileOf(int cpu, String name) {
    return "/sys/devices/system/cpu/cpu" + cpu + "/" + name;
  }
}
