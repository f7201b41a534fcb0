package dev.threeply.host.supervisor;

import dev.threeply.host.Sample;
import dev.threeply.machine.AcceptQueues;
import dev.threeply.machine.CoreTimes;
import dev.threeply.machine.ProcessTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the kernel's counters for one server. The server takes no part, so it may be starved. */
final class Meter {
  private static final Pattern COMPILER = Pattern.compile("C[12] CompilerThre|JVMCI.*");

  // Columns of a core's line in /proc/stat.
  private static final int HARD_INTERRUPTS = 6;
  private static final int SOFT_INTERRUPTS = 7;

  private final Leashed process;
  private final Surroundings surroundings;
  private final List<Integer> cores;
  private final List<ProcessHandle> jvms;
  private final List<Path> compilers;
  private final CoreTimes atStart = CoreTimes.now();

  /** Looks for the compiler threads once, now, while there are few threads to look through. */
  Meter(Leashed process, Surroundings surroundings, List<Integer> cores) {
    this.process = process;
    this.surroundings = surroundings;
    this.cores = cores;
    jvms = process.tree().stream().filter(MemoryProbe::isJvm).toList();
    compilers = jvms.stream().flatMap(jvm -> compilersOf(jvm).stream()).toList();
  }

  Leashed process() {
    return process;
  }

  Surroundings surroundings() {
    return surroundings;
  }

  List<ProcessHandle> jvms() {
    return jvms;
  }

  Sample sample() {
    return new Sample(
        System.nanoTime(),
        server(),
        cores(),
        surroundings.cpuNanos(),
        AcceptQueues.overflows().orElse(0));
  }

  /** The name of a process that the measurement depends on, and that has ended. */
  Optional<String> dead() {
    boolean whole = process.isRunning() && jvms.stream().allMatch(Stat::runs);
    return whole ? surroundings.dead() : Optional.of("one of its processes");
  }

  private Sample.Processes server() {
    Long compiling =
        compilers.isEmpty()
            ? null
            : compilers.stream().flatMap(t -> Stat.in(t).stream()).mapToLong(Stat::cpuNanos).sum();
    return ProcessTree.sample(process.pid())
        .map(
            use ->
                new Sample.Processes(use.cpu().toNanos(), compiling, use.threads(), use.rssBytes()))
        .orElse(new Sample.Processes(0, null, 0, 0));
  }

  private Sample.Cores cores() {
    return CoreTimes.now()
        .since(atStart, cores)
        .map(
            use ->
                new Sample.Cores(
                    cores.size(), use.busy().toNanos() - interruptsApart(), use.steal().toNanos()))
        .orElse(new Sample.Cores(cores.size(), 0, 0));
  }

  /**
   * Some kernels time interrupts apart, and only those show any time for hard ones. There, the
   * server's network work is no part of its CPU time, and must not pass for another process's.
   */
  private long interruptsApart() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/stat"))) {
      return lines
          .map(line -> line.split(" ", -1))
          .filter(words -> cores.stream().anyMatch(core -> words[0].equals("cpu" + core)))
          .filter(words -> !words[HARD_INTERRUPTS].equals("0"))
          .flatMap(words -> Stream.of(words[HARD_INTERRUPTS], words[SOFT_INTERRUPTS]))
          .mapToLong(ticks -> Long.parseLong(ticks) * Stat.NANOS_A_TICK)
          .sum();
    } catch (IOException _) {
      return 0;
    }
  }

  private static List<Path> compilersOf(ProcessHandle jvm) {
    try (Stream<Path> threads = Files.list(Path.of("/proc/" + jvm.pid() + "/task"))) {
      return threads
          .filter(
              t -> Stat.in(t).filter(stat -> COMPILER.matcher(stat.name()).matches()).isPresent())
          .toList();
    } catch (IOException | UncheckedIOException _) {
      return List.of();
    }
  }
}
