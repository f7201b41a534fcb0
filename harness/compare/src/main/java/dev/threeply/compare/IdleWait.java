package dev.threeply.compare;

import dev.threeply.hosting.RunningServer;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.hosting.ServerSample;
import java.time.Duration;

/** A server that has stopped computing has taken in, and let go of, all that it will. */
final class IdleWait {
  private static final Duration INTERVAL = Duration.ofMillis(200);
  private static final int MOST_SAMPLES = 100;
  private static final double QUIET_PERCENT = 10;

  private IdleWait() {}

  /** Tells whether it came in time. */
  static boolean await(RunningServer server) throws InterruptedException, ServerFailed {
    for (int sample = 0; sample < MOST_SAMPLES; sample++) {
      ServerSample before = server.sample();
      Thread.sleep(INTERVAL);
      if (server.sample().since(before).cpuPercent() < QUIET_PERCENT) {
        return true;
      }
    }
    return false;
  }
}
