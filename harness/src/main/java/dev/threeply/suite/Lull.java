package dev.threeply.suite;

import dev.threeply.host.RunningServer;
import dev.threeply.host.Sample;
import dev.threeply.host.ServerFailed;
import java.time.Duration;

/** A server that has stopped computing has taken in, and let go of, all that it will. */
final class Lull {
  private static final Duration LOOK = Duration.ofMillis(200);
  private static final int MOST_LOOKS = 100;
  private static final double QUIET_PERCENT = 10;

  private Lull() {}

  /** Tells whether it came in time. */
  static boolean await(RunningServer server) throws InterruptedException, ServerFailed {
    for (int look = 0; look < MOST_LOOKS; look++) {
      Sample before = server.sample();
      Thread.sleep(LOOK);
      if (server.sample().since(before).cpuPercent() < QUIET_PERCENT) {
        return true;
      }
    }
    return false;
  }
}
