package dev.threeply.hosting.profile;

import dev.threeply.machine.TempFolder;
import java.io.IOException;
import java.time.Duration;

/**
 * Sums up a JVM from thread dumps alone. Flight Recorder would leave classes, threads and memory
 * behind, so this is the way to look into a server that is still to be measured.
 */
public final class ThreadSampler {
  private static final int LEAST_DUMPS = 3;

  /** With virtual threads a dump shows only one running thread for each core. */
  private static final int MOST_DUMPS = 14;

  private static final int ENOUGH_CPU_SAMPLES = 30;

  /** No further dump is begun after this time. */
  public static final Duration LONGEST = Duration.ofSeconds(15);

  private ThreadSampler() {}

  /** It takes more dumps if it is to look for the method that keeps a full core busy. */
  public static ProfileSummary sample(ProcessHandle jvm, OwnCode ownCode, boolean looksForMethod)
      throws IOException, InterruptedException {
    var threads = new ThreadDumps(ownCode);
    long deadline = System.nanoTime() + LONGEST.toNanos();
    try (TempFolder folder = TempFolder.create("threads")) {
      var jcmd = new Jcmd(jvm, folder);
      do {
        threads.add(jcmd.dumpThreads(threads.count()));
      } while (needsMore(threads, looksForMethod) && System.nanoTime() - deadline < 0);
    }
    return summary(threads);
  }

  private static ProfileSummary summary(ThreadDumps threads) {
    return new ProfileSummary(
        threads.count(),
        threads.waits(),
        threads.awaitingCarrier(),
        threads.pools(),
        threads.cpuSamples(),
        threads.methods(),
        threads.pinned());
  }

  private static boolean isShortOfCpu(ProfileSummary summary) {
    return summary.showsQueueForCpu() && summary.pinned().isEmpty();
  }

  private static boolean needsMore(ThreadDumps threads, boolean looksForMethod) {
    return threads.count() < LEAST_DUMPS
        || ((looksForMethod || isShortOfCpu(summary(threads)))
            && threads.count() < MOST_DUMPS
            && threads.cpuSamples() < ENOUGH_CPU_SAMPLES);
  }
}
