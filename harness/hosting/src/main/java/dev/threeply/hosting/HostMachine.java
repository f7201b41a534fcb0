package dev.threeply.hosting;

import java.util.List;

/**
 * The machine that servers run on.
 *
 * @param cores the numbers of the cores that may be used
 * @param descriptorLimit open files and sockets that one server process may have
 * @param threadLimit threads that can still be started
 * @param portLimit connections from this machine to one backend
 */
public record HostMachine(
    String description,
    String jdk,
    List<Integer> cores,
    boolean canPin,
    long descriptorLimit,
    long threadLimit,
    long portLimit) {

  /** The server gets the last cores: the first one tends to serve the machine's interrupts. */
  public Placement placement(int serverCores) {
    int split = cores.size() - serverCores;
    if (!canPin || split < 1) {
      return new Placement(cores, cores, false);
    }
    return new Placement(cores.subList(split, cores.size()), cores.subList(0, split), true);
  }
}
