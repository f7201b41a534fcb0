package dev.threeply.generator.warmup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.generator.transport.Poller;
import dev.threeply.machine.TempFolder;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * HotSpot's second compiler, C2. It needs seconds of CPU time, and starts again whenever the real
 * server differs from the practice one. For a short run it pays only on the code that handles bytes
 * and system calls, which is small and runs the same way whatever the server is.
 */
final class OptimisingCompiler {
  private static final String DIRECTIVES =
      """
      [{match: ["%s/*.*", "org/HdrHistogram/*.record*"], c2: {Exclude: false}},
       {match: "*.*", c2: {Exclude: true}}]
      """
          .formatted(Poller.class.getPackageName().replace('.', '/'));

  private static boolean isLimited;

  private OptimisingCompiler() {}

  /** Leaves all other code in this JVM to the quick compiler, and tells whether it could. */
  static synchronized boolean limitToTransport() {
    try {
      if (!isLimited) {
        addDirectives(DIRECTIVES);
        isLimited = true;
      }
      return true;
    } catch (IOException | JMException notHotSpotOrNoTemporaryFolder) {
      return false;
    }
  }

  /** Does what {@code jcmd PID Compiler.directives_add FILE} does. */
  private static void addDirectives(String json) throws IOException, JMException {
    try (TempFolder folder = TempFolder.create("compiler")) {
      Path file = folder.write("directives.json", json.getBytes(UTF_8));
      ManagementFactory.getPlatformMBeanServer()
          .invoke(
              new ObjectName("com.sun.management:type=DiagnosticCommand"),
              "compilerDirectivesAdd",
              new Object[] {new String[] {file.toString()}},
              new String[] {String[].class.getName()});
    }
  }
}
