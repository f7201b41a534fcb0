package dev.threeply.hosting.supervisor;

import dev.threeply.hosting.ServerSample;
import dev.threeply.machine.AcceptQueues;
import dev.threeply.machine.CoreTimes;
import dev.threeply.machine.ProcessStat;
import dev.threeply.machine.ProcessTree;
import dev.threeply.machine.SystemFiles;
import dev.threeply.serve.Backend;
import dev.threeply.serve.SampleDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the kernel's counters for one server. The server takes no part, so it may be starved. */
final class CounterReader {
  private static final SystemFiles SYSTEM = SystemFiles.LOCAL;
  private static final Pattern COMPILER = Pattern.compile("C[12] CompilerThre|JVMCI.*");
  private static final Map<String, String> HELPERS =
      Map.of(Backend.class.getName(), "backend", SampleDatabase.class.getName(), "database");

  // Columns of a core's line in /proc/stat.
  private static final int HARD_INTERRUPTS = 6;
  private static final int SOFT_INTERRUPTS = 7;

  private final ProcessGroup process;
  private final ServerDependencies surroundings;
  private final List<Integer> cores;
  private final List<ProcessHandle> jvms;
  private final List<String> compilers;
  private final CoreTimes atStart = CoreTimes.now();
  private volatile int processes;

  /** Looks for the compiler threads once, now, while there are few threads to look through. */
  CounterReader(ProcessGroup process, ServerDependencies surroundings, List<Integer> cores) {
    this.process = process;
    this.surroundings = surroundings;
    this.cores = cores;
    jvms = process.tree().stream().filter(MemoryProbe::isJvm).toList();
    compilers = jvms.stream().flatMap(jvm -> compilersOf(jvm).stream()).toList();
  }

  ProcessGroup process() {
    return process;
  }

  ServerDependencies surroundings() {
    return surroundings;
  }

  List<ProcessHandle> jvms() {
    return jvms;
  }

  ServerSample sample() {
    return new ServerSample(
        System.nanoTime(),
        server(),
        cores(),
        surroundings.cpuNanos(),
        AcceptQueues.overflows().orElse(0));
  }

  /** The name of a process that the measurement depends on, and that has ended. */
  Optional<String> dead() {
    boolean whole = process.isRunning() && jvms.stream().allMatch(ProcessStat::isRunning);
    return whole ? surroundings.dead() : Optional.of("one of its processes");
  }

  /** What an engine has started for itself, and so on its own cores, because nobody gave it one. */
  Optional<String> unplanned() {
    // Looking through every process is the costly part of a sample, and only a newcomer needs it.
    if (jvms.isEmpty() || processes <= jvms.size()) {
      return Optional.empty();
    }
    return process.tree().stream()
        .flatMap(member -> SYSTEM.lines("/proc/" + member.pid() + "/cmdline").stream())
        .flatMap(line -> HELPERS.entrySet().stream().filter(h -> line.contains(h.getKey())))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private ServerSample.Processes server() {
    Long compiling =
        compilers.isEmpty()
            ? null
            : compilers.stream()
                .flatMap(thread -> ProcessStat.read(SYSTEM, thread).stream())
                .mapToLong(stat -> stat.cpu().toNanos())
                .sum();
    var usage = ProcessTree.sample(process.pid());
    processes = usage.map(use -> use.processes()).orElse(0);
    return usage
        .map(
            use ->
                new ServerSample.Processes(
                    use.cpu().toNanos(), compiling, use.threads(), use.rssBytes()))
        .orElse(new ServerSample.Processes(0, null, 0, 0));
  }

  private ServerSample.Cores cores() {
    return CoreTimes.now()
        .since(atStart, cores)
        .map(
            use ->
                new ServerSample.Cores(
                    cores.size(), use.busy().toNanos() - interruptsApart(), use.steal().toNanos()))
        .orElse(new ServerSample.Cores(cores.size(), 0, 0));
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
          .mapToLong(ticks -> Long.parseLong(ticks) * 10_000_000)
          .sum();
    } catch (IOException _) {
      return 0;
    }
  }

  private static List<String> compilersOf(ProcessHandle jvm) {
    String threads = "/proc/" + jvm.pid() + "/task/";
    return SYSTEM.names(threads).stream()
        .map(id -> threads + id)
        .filter(
            thread ->
                ProcessStat.read(SYSTEM, thread)
                    .filter(stat -> COMPILER.matcher(stat.name()).matches())
                    .isPresent())
        .toList();
  }
}
