package dev.threeply.generator.warmup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.machine.TempFolder;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * HotSpot's second compiler, C2. It needs seconds of CPU time, and starts again whenever the real
 * server differs from the practice one. On a shared core that costs a short run more than it gains.
 */
final class OptimisingCompiler {
  private static final String EXCLUDE_ALL = "[{match: \"*.*\", c2: {Exclude: true}}]";

  private static boolean isOff;

  private OptimisingCompiler() {}

  /** Leaves all further compiling in this JVM to the quick compiler, and tells whether it could. */
  static synchronized boolean switchOff() {
    try {
      if (!isOff) {
        addDirectives(EXCLUDE_ALL);
        isOff = true;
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
