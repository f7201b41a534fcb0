package dev.threeply.generator.transport;

import dev.threeply.generator.plan.Plan;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;

/**
 * What the connections of one loop share.
 *
 * @param buffer every read goes through it, so that a connection holds no buffer of its own
 * @param deadlines for requests, and for connecting
 * @param pauses between a slow reader's reads
 * @param closeWaits for servers that are slow to close
 */
public record SocketContext(
    Poller poller,
    Dialer dialer,
    ByteBuffer buffer,
    FixedDelayTimers deadlines,
    FixedDelayTimers pauses,
    FixedDelayTimers closeWaits) {
  public static final int READS_PER_SECOND = 20;

  private static final int BUFFER_BYTES = 128 * 1024;
  private static final Duration CLOSE_WAIT = Duration.ofMillis(10);

  public static SocketContext open(Plan plan, Dialer dialer) throws IOException {
    return new SocketContext(
        Poller.open(),
        dialer,
        ByteBuffer.allocateDirect(BUFFER_BYTES),
        new FixedDelayTimers(plan.timeout()),
        new FixedDelayTimers(Duration.ofSeconds(1).dividedBy(READS_PER_SECOND)),
        new FixedDelayTimers(CLOSE_WAIT));
  }

  public void runTimers(long now) {
    deadlines.runDue(now);
    pauses.runDue(now);
    closeWaits.runDue(now);
  }

  public long nextDue() {
    return Math.min(deadlines.nextDue(), Math.min(pauses.nextDue(), closeWaits.nextDue()));
  }
}
