package dev.threeply.core;

import static java.util.concurrent.TimeUnit.SECONDS;

import org.jspecify.annotations.Nullable;

/** Warnings, at a bounded rate: a fault under load must not turn into a flood of output. */
public final class Log {
  private static final System.Logger LOGGER = System.getLogger("dev.threeply");
  private static final long PERIOD_NANOS = SECONDS.toNanos(10);
  private static final int WARNINGS_A_PERIOD = 20;

  private static long periodStart = System.nanoTime();
  private static int warnings;

  private Log() {}

  /** Loads the classes that report failures. With no heap or descriptor free, that would fail. */
  static void prepare() {
    OutOfMemory.report(new OutOfMemoryError(OutOfMemory.NO_THREAD));
  }

  /** For a warning whose sender limits it already, and that others must not crowd out. */
  public static void warnAlways(String message) {
    LOGGER.log(System.Logger.Level.WARNING, message);
  }

  public static void warn(String message) {
    warn(message, null);
  }

  public static void warn(String message, @Nullable Throwable cause) {
    OutOfMemory.report(cause);
    int number = count();
    if (number < WARNINGS_A_PERIOD) {
      LOGGER.log(System.Logger.Level.WARNING, message, cause);
    } else if (number == WARNINGS_A_PERIOD) {
      LOGGER.log(System.Logger.Level.WARNING, "more warnings follow, and are left out for a while");
    }
  }

  private static synchronized int count() {
    if (System.nanoTime() - periodStart > PERIOD_NANOS) {
      periodStart = System.nanoTime();
      warnings = 0;
    }
    return warnings++;
  }
}
