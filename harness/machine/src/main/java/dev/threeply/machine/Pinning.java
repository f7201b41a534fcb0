package dev.threeply.machine;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Keeps processes on chosen cores, through Linux's {@code taskset}. */
public final class Pinning {
  private static final int ATTEMPTS = 3;

  private Pinning() {}

  /** The cores that this process may run on now, in ascending order. */
  public static List<Integer> allowedCores() {
    return SystemFiles.LOCAL
        .word("/proc/self/status", "Cpus_allowed_list:")
        .map(Pinning::parse)
        .orElseGet(
            () -> IntStream.range(0, Runtime.getRuntime().availableProcessors()).boxed().toList());
  }

  /** Reads the kernel's form, such as {@code 0-3,8}. */
  static List<Integer> parse(String list) {
    return Arrays.stream(list.split(",", -1))
        .map(range -> Arrays.stream(range.split("-", -1)).map(Integer::valueOf).toList())
        .flatMap(ends -> IntStream.rangeClosed(ends.getFirst(), ends.getLast()).boxed())
        .toList();
  }

  public static boolean isAvailable() {
    return Linux.isAvailable() && succeeds(command(allowedCores(), List.of("true")));
  }

  /** The command, made to start on these cores. Check {@link #isAvailable} first. */
  public static List<String> command(Collection<Integer> cores, List<String> command) {
    return Stream.concat(Stream.of("taskset", "-c", format(cores)), command.stream()).toList();
  }

  /** Moves every thread of a running process, and tells whether that worked. */
  public static boolean pin(long pid, Collection<Integer> cores) {
    List<String> command = List.of("taskset", "-a", "-c", "-p", format(cores), Long.toString(pid));
    // taskset gives up when a thread ends just as its turn comes.
    return Linux.isAvailable() && IntStream.range(0, ATTEMPTS).anyMatch(_ -> succeeds(command));
  }

  private static String format(Collection<Integer> cores) {
    return cores.stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  private static boolean succeeds(List<String> command) {
    try {
      ProcessBuilder quiet =
          new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Redirect.DISCARD);
      return quiet.start().onExit().join().exitValue() == 0;
    } catch (IOException notInstalled) {
      return false;
    }
  }
}
