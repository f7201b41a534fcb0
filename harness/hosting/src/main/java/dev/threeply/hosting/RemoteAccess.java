package dev.threeply.hosting;

import dev.threeply.formats.input.BadInput;
import java.util.List;

/**
 * How to reach a second machine.
 *
 * @param via a shell command that runs its further arguments there, such as {@code ssh HOST}
 * @param address the address of that machine that servers listen on and the load goes to
 * @param threeply the launcher there, as {@code via} should be given it
 */
public record RemoteAccess(String via, String address, String threeply) {
  public static final String ON_PATH = "threeply";

  public RemoteAccess {
    if (via.isBlank()) {
      throw new BadInput("--server-via needs a command, such as 'ssh HOST'");
    }
    address = address.strip().replaceFirst("^\\[(.*)]$", "$1");
    if (!address.matches("[A-Za-z0-9.-]+|[0-9A-Fa-f.]*(:[0-9A-Fa-f.]*){2,}")) {
      throw new BadInput("--server-address takes a host name or IP address alone, like 10.0.0.2");
    }
  }

  /** The shell reads the user's quoting in {@code via}, and leaves the launcher's path alone. */
  List<String> command() {
    return List.of("sh", "-c", "exec " + via + " \"$@\"", "server-via", threeply, "host");
  }
}
