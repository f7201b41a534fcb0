package dev.threeply.hosting;

import dev.threeply.machine.PhysicalCore;
import java.util.Comparator;
import java.util.List;

/**
 * Which CPUs each process runs on, by the numbers that Linux gives them.
 *
 * @param server one CPU for each core that the server has to itself; all CPUs if it is not pinned
 * @param idle the other hyper-threads of the server's cores, which nothing is to run on
 * @param others those for the backend, the database and a generator on the same machine
 * @param caveat why the server's cores are worth less than their number says; usually empty
 */
public record Placement(
    List<Integer> server, List<Integer> idle, List<Integer> others, boolean pinned, String caveat) {

  /**
   * Gives the server whole cores, and performance cores first. Among equals it gets the last ones,
   * since the first tends to serve the machine's interrupts.
   */
  public static Placement of(List<PhysicalCore> cores, int serverCores, boolean canPin) {
    List<PhysicalCore> bestLast =
        cores.stream().sorted(Comparator.comparing(core -> !core.efficiency())).toList();
    List<Integer> cpus = bestLast.stream().flatMap(core -> core.cpus().stream()).toList();
    if (!canPin || serverCores >= cpus.size()) {
      return new Placement(sorted(cpus), List.of(), sorted(cpus), false, "");
    }
    if (serverCores >= cores.size()) {
      List<Integer> server = cpus.subList(cpus.size() - serverCores, cpus.size());
      return pinned(
          cpus,
          server,
          List.of(),
          "too few physical cores, so the server's are hyper-threads that share one");
    }
    List<PhysicalCore> chosen = bestLast.subList(cores.size() - serverCores, cores.size());
    boolean mixed = chosen.getFirst().efficiency() != chosen.getLast().efficiency();
    return pinned(
        cpus,
        chosen.stream().map(core -> core.cpus().getLast()).toList(),
        chosen.stream().flatMap(core -> core.cpus().reversed().stream().skip(1)).toList(),
        mixed ? "too few performance cores, so some of the server's are efficiency cores" : "");
  }

  /** Two for each of the server's cores, as far as half of the other cores allow. */
  public int backendLoops() {
    return pinned ? Math.clamp(others.size() / 2, 1, 2 * server.size()) : 1;
  }

  private static Placement pinned(
      List<Integer> cpus, List<Integer> server, List<Integer> idle, String caveat) {
    List<Integer> others =
        cpus.stream().filter(cpu -> !server.contains(cpu) && !idle.contains(cpu)).toList();
    return new Placement(sorted(server), sorted(idle), sorted(others), true, caveat);
  }

  private static List<Integer> sorted(List<Integer> cpus) {
    return cpus.stream().sorted().toList();
  }
}
