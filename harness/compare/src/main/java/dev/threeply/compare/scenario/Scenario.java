package dev.threeply.compare.scenario;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One question, and the measurements that answer it.
 *
 * @param source what to give {@code compare} to run it: a built-in name or a path
 * @param lineUp the engines to compare unless the command line names others
 * @param defined the entries that the file describes, by name
 * @param checks the checks on each variant's results, by the variant's name
 * @param budget the time for its trials unless the command line gives one
 */
public record Scenario(
    String name,
    String source,
    JudgingRules judging,
    List<Entry> lineUp,
    Map<String, Entry> defined,
    List<Variant> variants,
    Map<String, List<Check>> checks,
    Optional<Duration> budget) {

  /** How much of a file to run. */
  public enum Length {
    FULL,
    QUICK
  }

  public List<Check> checksOf(Variant variant, String entry) {
    return checks.getOrDefault(variant.name(), List.of()).stream()
        .filter(check -> check.appliesTo(entry))
        .toList();
  }

  /** An entry from the command line, on top of what this file says under that name. */
  public Entry complete(Entry given) {
    Entry known = defined.get(given.use());
    return known == null ? given : given.over(known);
  }
}
