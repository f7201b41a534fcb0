package dev.threeply.machine;

import java.util.List;
import java.util.OptionalLong;

/** The kernel's queues of connections that a server has yet to accept. */
public final class AcceptQueues {
  private AcceptQueues() {}

  /** How often a full queue has turned a connection away, on any port of this machine. */
  public static OptionalLong overflows() {
    List<List<String>> namesAndValues =
        SystemFiles.LOCAL.lines("/proc/net/netstat").stream()
            .filter(line -> line.startsWith("TcpExt:"))
            .map(SystemFiles::words)
            .toList();
    int column =
        namesAndValues.isEmpty() ? -1 : namesAndValues.getFirst().indexOf("ListenOverflows");
    return column < 0
        ? OptionalLong.empty()
        : OptionalLong.of(Long.parseLong(namesAndValues.getLast().get(column)));
  }
}
