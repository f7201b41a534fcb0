package dev.threeply.machine;

import java.time.Duration;
import java.util.Optional;

/**
 * What Linux's {@code /proc/PID/stat} says of a process or a thread.
 *
 * @param ended whether it is a zombie, which its parent has yet to wait for
 * @param cpu its user and system time
 * @param endedChildrenCpu that of the children that it has waited for
 * @param kernelCpu the part of both that was system time
 */
public record ProcessStat(
    String name,
    boolean ended,
    long parent,
    long session,
    Duration cpu,
    Duration endedChildrenCpu,
    Duration kernelCpu,
    int threads) {
  // The fields are counted from the one after the name, which may itself hold spaces.
  private static final int STATE = 0;
  private static final int PARENT = 1;
  private static final int SESSION = 3;
  private static final int USER_TIME = 11;
  private static final int CHILDREN_USER_TIME = 13;
  private static final int THREADS = 17;

  /** Empty once the process has gone, and on other systems. */
  public static Optional<ProcessStat> of(ProcessHandle process) {
    return read(SystemFiles.LOCAL, "/proc/" + process.pid());
  }

  /** Reads the folder of a process or a thread, such as {@code /proc/7/task/9}. */
  public static Optional<ProcessStat> read(SystemFiles system, String folder) {
    String line = String.join(" ", system.lines(folder + "/stat"));
    int nameEnd = line.lastIndexOf(')');
    if (nameEnd < 0) {
      return Optional.empty();
    }
    String[] fields = line.substring(nameEnd + 2).split(" ", -1);
    return Optional.of(
        new ProcessStat(
            line.substring(line.indexOf('(') + 1, nameEnd),
            fields[STATE].matches("[ZX]"),
            Long.parseLong(fields[PARENT]),
            Long.parseLong(fields[SESSION]),
            userAndSystemTime(fields, USER_TIME),
            userAndSystemTime(fields, CHILDREN_USER_TIME),
            SystemFiles.TICK.multipliedBy(
                Long.parseLong(fields[USER_TIME + 1])
                    + Long.parseLong(fields[CHILDREN_USER_TIME + 1])),
            Integer.parseInt(fields[THREADS])));
  }

  /** Unlike {@link ProcessHandle#isAlive}, this is false for a zombie. */
  public static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && of(process).filter(ProcessStat::ended).isEmpty();
  }

  private static Duration userAndSystemTime(String[] fields, int user) {
    return SystemFiles.TICK.multipliedBy(
        Long.parseLong(fields[user]) + Long.parseLong(fields[user + 1]));
  }
}
