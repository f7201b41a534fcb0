package dev.threeply.hosting.profile;

import java.util.List;
import java.util.regex.Pattern;

/** What a thread waits for. The methods that the user's code has called tell which. */
public enum WaitKind {
  /** A free connection of a database pool or an HTTP client's pool. */
  CONNECTION_POOL,
  /** Another process: the thread reads or writes a socket, or waits while an HTTP client does. */
  SOCKET,
  /** A monitor, a lock or a semaphore. */
  LOCK,
  SLEEP,
  /** Some other thread's work, as with a future or a latch. */
  OTHER_THREAD,
  /** A carrier: the virtual thread is ready to run, and other threads hold all the carriers. */
  CARRIER,
  /** Nothing but a core: the thread runs, in Java or in native code, or is ready to. */
  CPU;

  private static final Pattern POOL_METHODS =
      anyOf(
          "com.zaxxer.hikari.util.ConcurrentBag.borrow",
          "org.apache.tomcat.jdbc.pool.ConnectionPool.borrowConnection",
          "org.apache.commons.pool2.impl.GenericObjectPool.borrowObject",
          "io.agroal.pool.ConnectionPool.",
          "com.mchange.v2.resourcepool.BasicResourcePool.awaitAvailable",
          "org.apache.hc.core5.pool.",
          "org.apache.http.pool.");
  private static final Pattern SOCKET_METHODS =
      anyOf("sun.nio.ch.NioSocketImpl.", "sun.nio.ch.SocketChannelImpl.", "java.net.InetAddress.");
  private static final Pattern HTTP_CLIENT_METHODS =
      anyOf(
          "jdk.internal.net.http.",
          "org.springframework.http.client.",
          "org.eclipse.jetty.client.",
          "okhttp3.");
  private static final Pattern LOCK_METHODS =
      anyOf(
          "java.util.concurrent.locks.Reentrant",
          "java.util.concurrent.locks.StampedLock.",
          "java.util.concurrent.Semaphore.");
  private static final Pattern SLEEP_METHODS = anyOf("java.lang.Thread.sleep");
  private static final Pattern TIMED_PARK =
      anyOf("java.util.concurrent.locks.LockSupport.parkNanos");

  /** {@code called} are the frames above the user's innermost one, the running frame first. */
  static WaitKind of(Thread.State state, List<StackFrame> called) {
    // A platform thread that blocks on a socket is in native code, and so counts as runnable.
    if (has(called, SOCKET_METHODS) && state != Thread.State.BLOCKED) {
      return SOCKET;
    }
    if (state == Thread.State.RUNNABLE) {
      return CPU;
    }
    if (has(called, POOL_METHODS)) {
      return CONNECTION_POOL;
    }
    if (state == Thread.State.BLOCKED || has(called, LOCK_METHODS)) {
      return LOCK;
    }
    // Every timed wait parks in the end. It is a sleep only if the user's code parks by itself.
    List<StackFrame> directCall = called.reversed().stream().limit(1).toList();
    if (has(called, SLEEP_METHODS) || has(directCall, TIMED_PARK)) {
      return SLEEP;
    }
    return has(called, HTTP_CLIENT_METHODS) ? SOCKET : OTHER_THREAD;
  }

  private static boolean has(List<StackFrame> frames, Pattern methods) {
    return frames.stream().anyMatch(frame -> methods.matcher(frame.qualifiedMethod()).lookingAt());
  }

  private static Pattern anyOf(String... prefixes) {
    return Pattern.compile(String.join("|", prefixes).replace(".", "\\."));
  }
}
