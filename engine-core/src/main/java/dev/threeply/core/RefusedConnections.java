package dev.threeply.core;

import dev.threeply.api.Response;
import dev.threeply.wire.Limits;
import dev.threeply.wire.ResponseHead;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;

/** Answers clients for whom there is no room with a 503, without using a thread for them. */
final class RefusedConnections {
  /** The descriptors that refused clients may hold while they read their answer. */
  static final int MAX_LINGERING = 64;

  private static final Duration LINGER = Duration.ofSeconds(1);

  private static final Response NO_ROOM =
      Response.text(503, "the server has no room for another connection\n");

  private record Refused(TimedSocket socket, long closeAt) {}

  private final ArrayDeque<Refused> lingering = new ArrayDeque<>();

  synchronized void refuse(TimedSocket socket) {
    try {
      socket.channel().configureBlocking(false);
      ResponseHead.refusal(NO_ROOM).writeTo(socket.channel());
      socket.channel().shutdownOutput();
    } catch (IOException _) {
      // The client has left, and is closed below like any other.
    }
    lingering.add(new Refused(socket, System.nanoTime() + LINGER.toNanos()));
    if (lingering.size() > MAX_LINGERING) {
      closeOldest();
    }
  }

  synchronized void closeOverdue(long now) {
    while (!lingering.isEmpty() && now - lingering.getFirst().closeAt() > 0) {
      closeOldest();
    }
  }

  private void closeOldest() {
    try (TimedSocket socket = lingering.removeFirst().socket()) {
      socket.read(ByteBuffer.allocate(Limits.HEAD_BYTES)); // Unread bytes would cause a reset.
    } catch (SocketFailure _) {
      // The client has left.
    }
  }
}
