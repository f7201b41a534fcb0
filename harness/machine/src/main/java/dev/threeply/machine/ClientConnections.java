package dev.threeply.machine;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts the clients that a server has yet to let go of. Linux only. */
public final class ClientConnections {
  private static final Pattern SOCKET = Pattern.compile("socket:\\[(\\d+)]");

  // These are columns of /proc/net/tcp and its like, and of /proc/net/unix.
  private static final int LOCAL_ADDRESS = 1;
  private static final int STATE = 3;
  private static final int QUEUES = 4;
  private static final int INODE = 9;
  private static final int UNIX_INODE = 6;
  private static final String LISTENING = "0A";

  private ClientConnections() {}

  /**
   * Counts those in the port's accept queue, and those that the processes hold open. It reads every
   * socket of the machine, so it is too slow to run beside a measurement.
   */
  public static int count(SystemFiles system, List<Long> processes, int port) {
    // A connection that its client has reset is in no table any more, though the server still holds
    // it. So this starts from all the server's sockets, and takes away those that are something
    // else.
    Set<String> held =
        processes.stream()
            .flatMap(pid -> socketsOf(system, pid))
            .collect(Collectors.toCollection(HashSet::new));
    rows(system, "unix").forEach(row -> held.remove(row.get(UNIX_INODE)));
    rows(system, "udp", "udp6").forEach(row -> held.remove(row.get(INODE)));
    String ownPort = ":%04X".formatted(port);
    int queued = 0;
    for (List<String> row : rows(system, "tcp", "tcp6").toList()) {
      if (!row.get(LOCAL_ADDRESS).endsWith(ownPort)) {
        held.remove(row.get(INODE));
      } else if (row.get(STATE).equals(LISTENING) && held.remove(row.get(INODE))) {
        queued += Integer.parseInt(row.get(QUEUES).split(":", 2)[1], 16);
      }
    }
    return queued + held.size();
  }

  private static Stream<List<String>> rows(SystemFiles system, String... tables) {
    return Stream.of(tables)
        .flatMap(table -> system.lines("/proc/net/" + table).stream().skip(1))
        .map(SystemFiles::words)
        .filter(row -> row.size() > UNIX_INODE);
  }

  private static Stream<String> socketsOf(SystemFiles system, long pid) {
    String folder = "/proc/" + pid + "/fd/";
    return system.names(folder).stream()
        .flatMap(descriptor -> SOCKET.matcher(system.link(folder + descriptor)).results())
        .map(socket -> socket.group(1));
  }
}
