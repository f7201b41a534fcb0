package dev.threeply.loop;

import dev.threeply.core.Log;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks at a loop from another thread, and names the line of handler code that holds it up. */
final class Watchdog {
  static final Duration PERIOD = Duration.ofMillis(50);

  /** A callback that is still running after this many more checks has run for 100 ms. */
  private static final int CHECKS = 2;

  private static final Pattern NOT_A_HANDLER =
      Pattern.compile(
          "(java|javax|jdk|sun|com\\.sun|org\\.eclipse\\.jetty|org\\.slf4j|dev\\.threeply\\.(api|wire|core|loop))\\..*");

  private final Thread loop;

  /** Odd while a callback runs. Only the loop writes it. */
  private final AtomicLong progress = new AtomicLong();

  /** The lines that have been reported, so that each is reported only once. */
  private final Set<StackTraceElement> reported = new HashSet<>();

  private long seen;
  private int checksWithoutProgress;

  Watchdog(Thread loop) {
    this.loop = loop;
  }

  void enter() {
    progress.setOpaque(progress.getPlain() | 1);
  }

  void leave() {
    progress.setOpaque(progress.getPlain() + 1);
  }

  void check() {
    long now = progress.getOpaque();
    checksWithoutProgress = now == seen && now % 2 == 1 ? checksWithoutProgress + 1 : 0;
    seen = now;
    if (checksWithoutProgress == CHECKS) {
      report();
    }
  }

  /** The innermost frame may be a library's, so the outermost, the handler's, is named as well. */
  private void report() {
    StackTraceElement[] stack = loop.getStackTrace();
    if (Stream.of(stack).anyMatch(Watchdog::isLoadingCode)) {
      checksWithoutProgress = 0;
      return;
    }
    List<StackTraceElement> frames =
        Stream.of(stack)
            .filter(frame -> !NOT_A_HANDLER.matcher(frame.getClassName()).matches())
            .toList();
    if (frames.isEmpty() || progress.getOpaque() != seen || !reported.add(frames.getFirst())) {
      return;
    }
    String from = frames.size() > 1 ? ", reached from " + frames.getLast() : "";
    Log.warnAlways(
        "%s has been blocked for over %d ms at %s%s. Every connection waits meanwhile: use Task.sleep, or move the call into Task.blocking"
            .formatted(loop.getName(), PERIOD.toMillis() * CHECKS, frames.getFirst(), from));
  }

  /**
   * On a busy core, loading classes for a first request can take 100 ms. That is no handler's
   * fault.
   */
  private static boolean isLoadingCode(StackTraceElement frame) {
    return frame.getMethodName().equals("loadClass")
        || frame.getClassName().equals("java.lang.invoke.MethodHandleNatives");
  }
}
