package dev.threeply.core;

import org.jspecify.annotations.Nullable;

/**
 * An engine catches every failure, so that one request harms no other. But with a full heap it
 * would then stay alive and serve nobody. So it shows such an error to the JVM's default handler of
 * uncaught exceptions, through which the program can exit.
 */
public final class OutOfMemory {
  static final String NO_THREAD = "unable to create native thread";

  private OutOfMemory() {}

  /** Does nothing for other failures, or for a lack of threads, from which engines recover. */
  public static void report(@Nullable Throwable failure) {
    if (failure instanceof OutOfMemoryError
        && !String.valueOf(failure.getMessage()).contains(NO_THREAD)) {
      Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
      if (handler != null) {
        handler.uncaughtException(Thread.currentThread(), failure);
      }
    }
  }
}
