package dev.threeply.hosting.supervisor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The few fields of a {@code stat} file in Linux's {@code /proc} that are needed here. */
record Stat(String name, boolean ended, long session, long cpuNanos) {
  static final long NANOS_A_TICK = 10_000_000;

  // Counted from the field after the name.
  private static final int STATE = 0;
  private static final int SESSION = 3;
  private static final int USER_TIME = 11;
  private static final int SYSTEM_TIME = 12;

  static Optional<Stat> of(ProcessHandle process) {
    return in(Path.of("/proc", Long.toString(process.pid())));
  }

  /** Of a process's or a thread's folder. Empty once it has gone, and on other systems. */
  static Optional<Stat> in(Path folder) {
    try {
      String line = Files.readString(folder.resolve("stat"), ISO_8859_1);
      int nameEnd = line.lastIndexOf(')');
      String[] fields = line.substring(nameEnd + 2).split(" ", -1);
      return Optional.of(
          new Stat(
              line.substring(line.indexOf('(') + 1, nameEnd),
              fields[STATE].matches("[ZX]"),
              Long.parseLong(fields[SESSION]),
              NANOS_A_TICK
                  * (Long.parseLong(fields[USER_TIME]) + Long.parseLong(fields[SYSTEM_TIME]))));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** Unlike {@link ProcessHandle#isAlive}, false for a zombie. */
  static boolean runs(ProcessHandle process) {
    return process.isAlive() && of(process).filter(Stat::ended).isEmpty();
  }
}
