package dev.threeply.machine;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** One reading of each core's clocks. Two readings tell how the time between them was spent. */
public record CoreTimes(Map<Integer, CoreUse> sinceBoot) {
  private static final Pattern CORE = Pattern.compile("cpu\\d+ .*");

  // Columns of /proc/stat. The guest times that follow steal are already part of user time.
  private static final int IDLE = 3;
  private static final int IO_WAIT = 4;
  private static final int HARD_INTERRUPTS = 5;
  private static final int SOFT_INTERRUPTS = 6;
  private static final int STEAL = 7;

  public static CoreTimes now() {
    return parse(SystemFiles.LOCAL.lines("/proc/stat"));
  }

  static CoreTimes parse(List<String> stat) {
    Map<Integer, CoreUse> cores = new HashMap<>();
    for (String line : stat) {
      if (CORE.matcher(line).matches()) {
        List<String> words = SystemFiles.words(line.substring("cpu".length()));
        long[] ticks = words.stream().skip(1).limit(STEAL + 1).mapToLong(Long::parseLong).toArray();
        cores.put(Integer.valueOf(words.getFirst()), use(ticks));
      }
    }
    return new CoreTimes(Map.copyOf(cores));
  }

  private static CoreUse use(long[] ticks) {
    long total = Arrays.stream(ticks).sum();
    long busy = total - ticks[IDLE] - ticks[IO_WAIT] - ticks[STEAL];
    // Only a kernel that times interrupts by themselves shows any time for hard ones. Any other
    // charges them to the process that they interrupt.
    long interrupts =
        ticks[HARD_INTERRUPTS] == 0 ? 0 : ticks[HARD_INTERRUPTS] + ticks[SOFT_INTERRUPTS];
    return new CoreUse(
        SystemFiles.TICK.multipliedBy(busy),
        SystemFiles.TICK.multipliedBy(interrupts),
        SystemFiles.TICK.multipliedBy(ticks[STEAL]),
        SystemFiles.TICK.multipliedBy(total));
  }

  /** Empty when the system tells nothing about these cores. */
  public Optional<CoreUse> since(CoreTimes earlier, Collection<Integer> cores) {
    return sum(cores).flatMap(now -> earlier.sum(cores).map(now::minus));
  }

  Optional<CoreUse> sum(Collection<Integer> cores) {
    return sinceBoot.entrySet().stream()
        .filter(core -> cores.contains(core.getKey()))
        .map(Map.Entry::getValue)
        .reduce(CoreUse::plus);
  }
}
