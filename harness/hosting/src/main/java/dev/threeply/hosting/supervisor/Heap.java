package dev.threeply.hosting.supervisor;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A JVM's heap, as jcmd reports it.
 *
 * @param start the first address of its reserved range
 * @param end the address after the last
 */
record Heap(long liveBytes, long start, long end) {
  static final Heap NONE = new Heap(0, 0, 0);

  /**
   * The histogram collects and counts within one pause. The heap's "used" figure would be read
   * afterwards, with all that the load had allocated since.
   */
  static final String JCMD_COMMANDS = "GC.class_histogram\nGC.heap_info\n";

  private static final Pattern TOTAL = Pattern.compile("(?m)^Total +\\d+ +(\\d+)");

  /** The histogram lists dead space that the collector left in place as filler objects. */
  private static final Pattern FILLER =
      Pattern.compile("(?m)^ *\\d+: +\\d+ +(\\d+) +(?:\\[L)?jdk\\.internal\\.vm\\.Filler");

  /** An address range. Some collectors print one for the heap, and others one for each part. */
  private static final Pattern RANGE =
      Pattern.compile("\\[0x(\\p{XDigit}+)(?:, ?0x\\p{XDigit}+)?, ?0x(\\p{XDigit}+)\\)");

  static Optional<Heap> parse(String answers) {
    Matcher total = TOTAL.matcher(answers);
    if (!total.find()) {
      return Optional.empty();
    }
    long filler =
        FILLER.matcher(answers).results().mapToLong(f -> Long.parseLong(f.group(1))).sum();
    List<MatchResult> ranges = RANGE.matcher(answers.substring(total.end())).results().toList();
    return Optional.of(
        new Heap(
            Long.parseLong(total.group(1)) - filler,
            ranges.stream().mapToLong(r -> Long.parseLong(r.group(1), 16)).min().orElse(0),
            ranges.stream().mapToLong(r -> Long.parseLong(r.group(2), 16)).max().orElse(0)));
  }

  /** How much of a mapping lies outside. ZGC names no range: its heap is a file in memory. */
  long bytesOutside(long from, long to, String name) {
    long inside = Math.max(0, Math.min(to, end) - Math.max(from, start));
    return liveBytes > 0 && name.contains("memfd:java_heap") ? 0 : to - from - inside;
  }
}
