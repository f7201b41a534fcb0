package dev.threeply.generator;

import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.transport.FixedDelayTimers;
import dev.threeply.generator.transport.SocketContext;

/** Makes a connection a slow reader: it may read so many bytes, and must then pause. */
final class ReadThrottle {
  private final long bytesPerPause;
  private final FixedDelayTimers.Timer pause;
  private long bytesLeft;

  ReadThrottle(Plan plan, SocketContext sockets, Runnable afterPause) {
    bytesPerPause =
        plan.clients().readRate().orElse(Long.MAX_VALUE) / SocketContext.READS_PER_SECOND;
    pause = sockets.pauses().timer(afterPause);
  }

  void refill() {
    bytesLeft = bytesPerPause;
  }

  /** How many bytes may be read now. It is 0 during a pause. */
  int allowed() {
    return Math.clamp(bytesLeft, 0, Integer.MAX_VALUE);
  }

  void took(int bytes, long now) {
    bytesLeft -= bytes;
    if (bytesLeft <= 0) {
      pause.set(now);
    }
  }
}
