package dev.threeply.core;

import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import dev.threeply.api.Activity;
import dev.threeply.api.Task;
import dev.threeply.api.Tracer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reports one connection's activities. Without a recorder, each method only tests for null. */
public final class Trace {
  /** Records nothing. */
  public static final Trace OFF = new Trace(null, null);

  private final @Nullable Consumer<Activity> recorder;
  private final @Nullable TimedSocket client;

  private Trace(@Nullable Consumer<Activity> recorder, @Nullable TimedSocket client) {
    this.recorder = recorder;
    this.client = client;
  }

  static Trace of(Tracer tracer, TimedSocket client) {
    return tracer.equals(Tracer.OFF)
        ? OFF
        : tracer.recorderFor(client.remoteAddress()).map(to -> new Trace(to, client)).orElse(OFF);
  }

  public void mark(Activity activity) {
    if (recorder != null) {
      recorder.accept(activity);
    }
  }

  /** The calling thread tries a socket. */
  public void using(SocketWait<?> wait) {
    if (recorder != null) {
      recorder.accept(activityOf(wait));
    }
  }

  /** The calling thread is about to block. A write seldom has to, so it counts as sending. */
  public void blocking(Task.Wait<?> wait) {
    if (recorder != null) {
      recorder.accept(
          switch (wait) {
            case SocketWait<?> socket when socket.operation() == OP_WRITE -> activityOf(socket);
            case Task.Blocking<?> _ -> Activity.BLOCKING_CODE;
            case Task.Fetch _ -> Activity.SEND_TO_BACKEND;
            default -> Activity.WAIT;
          });
    }
  }

  /**
   * The calling thread has woken up. A blocking read waits and reads in one call, so the read is
   * seen only now.
   */
  public void unblocked(Task.Wait<?> wait) {
    if (recorder != null) {
      if (wait instanceof SocketWait<?> socket && socket.operation() == OP_READ) {
        using(socket);
      }
      recorder.accept(Activity.PROCESS);
    }
  }

  private Activity activityOf(SocketWait<?> wait) {
    boolean reading = wait.operation() == OP_READ;
    if (wait.socket().equals(client)) {
      return reading ? Activity.READ_REQUEST : Activity.SEND_RESPONSE;
    }
    return reading ? Activity.READ_FROM_BACKEND : Activity.SEND_TO_BACKEND;
  }
}
