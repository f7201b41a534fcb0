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
   * For measuring, and left out of reports: a starved JVM needn't start a thread to be asked for a
   * collection, and its compiler threads keep their ids.
   */
  static final List<String> FOR_MEASURING =
      List.of("-XX:+StartAttachListener", "-XX:-UseDynamicNumberOfCompilerThreads");

  private JvmOptions() {}

  /**
   * A heap of one size, or each measuring collection would shrink it under the next level. A named
   * collector, or on one core the JVM would pick Serial. The processor count sets the carriers.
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
