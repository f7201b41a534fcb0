package dev.threeply.workshop.lesson;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** Three places for a virtual thread to sleep. */
final class SleepPlaces {
  static final int MILLIS = 100;

  private SleepPlaces() {}

  static void inSynchronized(Object lock) {
    synchronized (lock) {
      sleep();
    }
  }

  static final class Initialised {
    static {
      sleep();
    }

    private Initialised() {}
  }

  /** A class is initialised only once, so each call defines a fresh copy of it. */
  static void inClassInitialiser() throws IOException, IllegalAccessException {
    try (InputStream bytes =
        SleepPlaces.class.getResourceAsStream("SleepPlaces$Initialised.class")) {
      MethodHandles.lookup().defineHiddenClass(requireNonNull(bytes).readAllBytes(), true);
    }
  }

  static int comparedByQsort(MemorySegment one, MemorySegment other) {
    sleep(); // the C function qsort calls this method
    return Long.compare(one.address(), other.address());
  }

  /** Has the C library's qsort sort two numbers, which takes one comparison. */
  static void underNativeCode() throws Throwable {
    Linker linker = Linker.nativeLinker();
    var comparison = FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS);
    MethodHandle compare =
        MethodHandles.lookup()
            .findStatic(SleepPlaces.class, "comparedByQsort", comparison.toMethodType());
    MethodHandle qsort =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow("qsort"),
            FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS));
    try (Arena arena = Arena.ofConfined()) {
      qsort.invoke(
          arena.allocate(JAVA_INT, 2), 2L, 4L, linker.upcallStub(compare, comparison, arena));
    }
  }

  static void sleep() {
    try {
      Thread.sleep(MILLIS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
