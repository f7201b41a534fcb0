package com.example.shop;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Looks up the tax rate, if so configured in a way that pins a virtual thread. */
@Component
class Taxes {
  enum Lookup {
    NONE,
    NATIVE,
    INITIALISER
  }

  private static final Duration LOOKUP_TIME = Duration.ofMillis(20);

  private final Lookup lookup;

  Taxes(@Value("${shop.tax-lookup}") Lookup lookup) {
    this.lookup = lookup;
  }

  int percent() {
    try {
      switch (lookup) {
        case NONE -> {}
        case NATIVE -> NativeSort.sortTwoRates();
        case INITIALISER -> new PluginLoader().initialise(RateTable.class);
      }
    } catch (Throwable e) {
      throw new IllegalStateException("the tax rate is unknown", e);
    }
    return 20;
  }

  /** Sorts with the C library, which calls back into Java code that blocks. */
  static final class NativeSort {
    private static final Linker LINKER = Linker.nativeLinker();
    private static final MethodHandle QSORT =
        LINKER.downcallHandle(
            LINKER.defaultLookup().findOrThrow("qsort"),
            FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS));
    private static final MemorySegment COMPARATOR = comparator();

    static void sortTwoRates() throws Throwable {
      try (Arena arena = Arena.ofConfined()) {
        QSORT.invokeExact(
            arena.allocateFrom(JAVA_INT, 20, 20), 2L, JAVA_INT.byteSize(), COMPARATOR);
      }
    }

    static int compare(MemorySegment first, MemorySegment second) {
      LockSupport.parkNanos(LOOKUP_TIME.toNanos());
      return 0;
    }

    private static MemorySegment comparator() {
      var signature = FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS);
      try {
        MethodHandle compare =
            MethodHandles.lookup()
                .findStatic(NativeSort.class, "compare", signature.toMethodType());
        return LINKER.upcallStub(compare, signature, Arena.global());
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  /** Blocks in its class initialiser. */
  static final class RateTable {
    static {
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
  }

  /** Loads its own copy of a class, so that the initialiser runs again for each request. */
  private static final class PluginLoader extends ClassLoader {
    void initialise(Class<?> plugin) throws IOException, ClassNotFoundException {
      String name = plugin.getName();
      try (InputStream file = plugin.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
        byte[] code = file.readAllBytes();
        defineClass(name, code, 0, code.length);
      }
      Class.forName(name, true, this);
    }
  }
}
