package dev.threeply.hosting.profile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a profile shows, with the largest first in each list. Counts of threads are means over the
 * thread dumps.
 *
 * @param waits where the threads were that had the user's code on their stacks
 * @param awaitingCarrier virtual threads that could run and had no carrier, in anybody's code
 * @param cpuSamples how many samples the shares of {@code methods} rest on
 */
public record ProfileSummary(
    int threadDumps,
    List<Wait> waits,
    double awaitingCarrier,
    List<PoolUse> pools,
    int cpuSamples,
    List<CpuMethod> methods,
    List<Pinned> pinned) {
  public static final ProfileSummary EMPTY =
      new ProfileSummary(0, List.of(), 0, List.of(), 0, List.of(), List.of());

  /**
   * Whether most requests were ready to run. Under a CPU quota, that is so though cores are idle.
   */
  public boolean showsQueueForCpu() {
    return waits.stream()
            .filter(wait -> wait.kind() == WaitKind.CPU || wait.kind() == WaitKind.CARRIER)
            .mapToDouble(Wait::share)
            .sum()
        > 0.5;
  }

  /**
   * Threads that wait for the same kind of thing at one line of the user's code.
   *
   * @param share their part of all in the list, from 0 to 1
   */
  public record Wait(WaitKind kind, StackFrame frame, double threads, double share) {}

  /**
   * The threads of one {@code ThreadPoolExecutor}, such as Tomcat's.
   *
   * @param name what their names start with
   * @param busy those that had a task
   */
  public record PoolUse(String name, double threads, double busy) {}

  /**
   * A method of the user's that was the innermost of theirs in samples of running Java code.
   *
   * @param frame the method, with its line that had the most samples
   * @param share its part of all samples, with the libraries that it calls
   * @param ownShare its part of all samples, with only the JDK's computation that it calls
   */
  public record CpuMethod(StackFrame frame, double share, double ownShare) {}

  /**
   * Virtual threads that blocked at one place and could not leave their carriers.
   *
   * @param frame the user's innermost frame or, without one, the innermost outside the JDK
   * @param reason the JVM's own words, or nothing before JDK 24
   */
  public record Pinned(
      PinCause cause, String reason, @Nullable StackFrame frame, int count, double totalMillis) {}

  /** Why a virtual thread could not leave its carrier. */
  public enum PinCause {
    CLASS_INITIALISER("in a class initialiser"),
    CLASS_LOADING("while loading a class"),
    NATIVE_FRAME("under a native frame"),
    OTHER("for another reason");

    private final String words;

    PinCause(String words) {
      this.words = words;
    }

    /** What follows "it blocked". */
    public String words() {
      return words;
    }
  }
}
