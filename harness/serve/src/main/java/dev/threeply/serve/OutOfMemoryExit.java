package dev.threeply.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/**
 * Ends the process when a thread dies of a full heap. Such a JVM would serve nobody, and couldn't
 * even start the thread that handles SIGTERM. A failure that code catches ends nothing.
 */
public final class OutOfMemoryExit implements Thread.UncaughtExceptionHandler {
  private static final byte[] MESSAGE =
      ("threeply: the server ran out of memory, and exits: look for what the handler keeps,"
              + " or give it more with JAVA_OPTS=-Xmx..."
              + System.lineSeparator())
          .getBytes(UTF_8);

  /** Unlike {@code System.err}, this writes without taking memory. */
  private final FileOutputStream standardError = new FileOutputStream(FileDescriptor.err);

  private final Runtime runtime = Runtime.getRuntime();

  private OutOfMemoryExit() {}

  public static void install() {
    // Running the test once loads what it needs, which on a full heap would fail.
    boolean _ = isFullMemory(new OutOfMemoryError(""));
    Thread.setDefaultUncaughtExceptionHandler(new OutOfMemoryExit());
  }

  @Override
  public void uncaughtException(Thread thread, Throwable failure) {
    if (isFullMemory(failure)) {
      exit();
    }
    System.getLogger("dev.threeply")
        .log(System.Logger.Level.ERROR, "thread " + thread.getName() + " failed", failure);
  }

  /** Shutdown hooks would need memory, so they don't run. Child processes exit by themselves. */
  private synchronized void exit() {
    try {
      standardError.write(MESSAGE);
    } catch (IOException _) {
      // The exit status still tells.
    } finally {
      runtime.halt(1);
    }
  }

  /** The JVM throws the same error when it can't start a thread, and the engines get over that. */
  private static boolean isFullMemory(Throwable failure) {
    return failure instanceof OutOfMemoryError
        && !String.valueOf(failure.getMessage()).contains("native thread");
  }
}
