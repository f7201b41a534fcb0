package dev.threeply.hosting.supervisor;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** The two system calls that the JDK has no API for. */
final class Libc {
  private static final int PR_SET_CHILD_SUBREAPER = 36;

  private Libc() {}

  static boolean becomeSubreaper() {
    var form =
        FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT, ValueLayout.JAVA_LONG);
    MethodHandle prctl = function("prctl", form, Linker.Option.firstVariadicArg(1));
    return call(prctl, PR_SET_CHILD_SUBREAPER, 1L) == 0;
  }

  /** Waits for a killed orphan, which would otherwise stay a zombie. */
  static void reap(ProcessHandle orphan) {
    var form =
        FunctionDescriptor.of(
            ValueLayout.JAVA_INT, ValueLayout.JAVA_INT, ValueLayout.ADDRESS, ValueLayout.JAVA_INT);
    call(function("waitpid", form), (int) orphan.pid(), MemorySegment.NULL, 0);
  }

  private static MethodHandle function(
      String name, FunctionDescriptor form, Linker.Option... options) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), form, options);
  }

  private static int call(MethodHandle function, Object... arguments) {
    try {
      return (int) function.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
