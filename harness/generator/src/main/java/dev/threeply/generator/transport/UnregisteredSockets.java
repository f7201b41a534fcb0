package dev.threeply.generator.transport;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Sockets that wait for an event, and that epoll has not been told of yet. Entering epoll and
 * leaving it is a large part of a short connection's cost. A busy generator often finds the answer
 * there already, so one {@code poll} call asks about all new sockets first.
 */
final class UnregisteredSockets {
  private static final int MOST_AT_ONCE = 1024;

  /** A struct pollfd holds a descriptor, the events to ask about, and those that were found. */
  private static final int ENTRY_BYTES = 8;

  private static final int ASKED_OFFSET = 4;
  private static final int FOUND_OFFSET = 6;

  private final Syscalls system;
  private final Queue<EpollSocket> queue = new ArrayDeque<>(MOST_AT_ONCE);
  private final ByteBuffer entries = EpollPoller.nativeBuffer(MOST_AT_ONCE * ENTRY_BYTES);
  private final MemorySegment entriesMemory = MemorySegment.ofBuffer(entries);

  UnregisteredSockets(Syscalls system) {
    this.system = system;
  }

  void add(EpollSocket socket) {
    queue.add(socket);
  }

  boolean isEmpty() {
    return queue.isEmpty();
  }

  /** Serves the sockets that are ready and gives the rest to epoll. Tells how many it served. */
  int serveOrRegister(Consumer<Runnable> whenReady) throws IOException {
    queue.removeIf(EpollSocket::isClosed);
    int asked = queue.isEmpty() ? 0 : askKernel();
    int served = 0;
    for (int i = 0; i < asked; i++) {
      EpollSocket socket = queue.remove();
      if (socket.wanted() != 0 && entries.getShort(i * ENTRY_BYTES + FOUND_OFFSET) != 0) {
        whenReady.accept(socket.handler);
        served++;
        queue.add(socket);
      } else {
        socket.register();
      }
    }
    return served;
  }

  /** The kernel skips a negative descriptor. Its events have the same numbers as epoll's. */
  private int askKernel() throws IOException {
    int count = 0;
    for (EpollSocket socket : queue) {
      int at = count * ENTRY_BYTES;
      entries.putInt(at, socket.wanted() == 0 ? -1 : socket.fd);
      entries.putShort(at + ASKED_OFFSET, (short) socket.wanted());
      if (++count == MOST_AT_ONCE) {
        break;
      }
    }
    int result = system.pollNow(entriesMemory, count);
    if (result == -Syscalls.EINTR) {
      return 0;
    }
    Syscalls.checked(result);
    return count;
  }
}
