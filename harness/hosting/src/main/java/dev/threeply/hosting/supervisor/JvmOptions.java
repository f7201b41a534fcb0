package dev.threeply.hosting.supervisor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options of a server's JVM. Engines and peers get the very same. */
final class JvmOptions {
  private static final String HEAP = "1g";
  private static final Pattern COLLECTOR =
      Pattern.compile("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC");
  private static final Pattern MAXIMUM = Pattern.compile("(?:-Xmx|-XX:MaxHeapSize=)(.+)");
  private static final Pattern MINIMUM = Pattern.compile("(?:-Xms|-XX:InitialHeapSize=)(.+)");
  private static final Pattern BY_RAM = Pattern.compile("-XX:(Max|Initial)RAM(Percentage)?=.+");

  /**
   * These serve the measuring, and are left out of reports. With the first, a starved JVM needn't
   * start a thread before jcmd can reach it. With the second, its compiler threads keep their ids.
   */
  static final List<String> FOR_MEASURING =
      List.of("-XX:+StartAttachListener", "-XX:-UseDynamicNumberOfCompilerThreads");

  private JvmOptions() {}

  /**
   * Adds the standard options to the user's own. The heap has a fixed size, or the collection that
   * measures it would shrink it before the next level. The collector is named, or on one core the
   * JVM would pick Serial. The processor count sets the number of carrier threads.
   */
  static List<String> of(List<String> own, int cores) {
    var options = new ArrayList<String>();
    if (none(own, BY_RAM)) {
      Optional<String> most = last(own, MAXIMUM);
      Optional<String> least = last(own, MINIMUM);
      if (least.isEmpty()) {
        options.add("-Xms" + most.orElse(HEAP));
      }
      if (most.isEmpty()) {
        options.add("-Xmx" + least.orElse(HEAP));
      }
    }
    if (none(own, COLLECTOR)) {
      options.add("-XX:+UseG1GC");
    }
    options.add("-XX:ActiveProcessorCount=" + cores);
    options.add("-XX:+ExitOnOutOfMemoryError");
    options.addAll(own);
    return options;
  }

  private static Optional<String> last(List<String> options, Pattern kind) {
    return options.reversed().stream()
        .map(kind::matcher)
        .filter(Matcher::matches)
        .map(match -> match.group(1))
        .findFirst();
  }

  private static boolean none(List<String> options, Pattern kind) {
    return options.stream().noneMatch(kind.asMatchPredicate());
  }
}
