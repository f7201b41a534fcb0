package dev.threeply.report.analysis;

import static java.util.Map.entry;

import dev.threeply.formats.results.Column;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import java.util.Map;
import java.util.Optional;

/** Titles for the built-in scenarios in results of format 1, which had no column for them. */
final class FormatOneSituations {
  /** A user's scenario may share a built-in one's name, so these go by question and variant. */
  private static final Map<String, Map<String, String>> TITLES =
      Map.ofEntries(
          entry(
              "What does a wait do to a fast route: as a timer, as declared blocking, and as a bare sleep?",
              Map.of(
                  "bare sleep",
                  "A stray blocking call beside a fast route",
                  "declared",
                  "Declared blocking code beside a fast route",
                  "timer",
                  "A timer beside a fast route")),
          entry(
              "The backend turns slow, then recovers: what happens to latency and memory, and for how long?",
              Map.of("", "A backend that turns slow")),
          entry(
              "What happens to throughput and memory as connections are added?",
              Map.of("", "Thousands of busy connections")),
          entry(
              "How many lines a second does the TCP echo server return?",
              Map.of("", "Long-lived raw TCP connections")),
          entry(
              "What does each model cost when nothing waits?",
              Map.of("", "Short requests that wait for nothing")),
          entry(
              "Should my service move to virtual threads: which keeps up at my rate, and what limits each?",
              Map.of("", "A service with a query and two calls")),
          entry(
              "How fast are 10,000 requests for a 15-byte file, 100 at a time, with a new connection for each?",
              Map.of("", "A new connection for each request")),
          entry(
              "How does each model use more cores: threads, one loop, several loops, several processes?",
              Map.of("", "Computation on several cores")),
          entry(
              "What do three real backend calls cost, in turn and in parallel, in both handler styles?",
              Map.of(
                  "tasks in turn",
                  "Three backend calls in turn, as tasks",
                  "tasks in parallel",
                  "Three backend calls at once, as tasks",
                  "straight-line in turn",
                  "Three backend calls in turn, in blocking code",
                  "straight-line in parallel",
                  "Three backend calls at once, in blocking code")),
          entry(
              "How fast is 1 MiB hashed: read whole, streamed from a file, and uploaded?",
              Map.of(
                  "whole file",
                  "Hashing a file that is read whole",
                  "stream",
                  "Hashing a file as it streams",
                  "upload",
                  "Hashing an upload")),
          entry(
              "What do a connection for each request, keep-alive and chunked encoding cost?",
              Map.of(
                  "close",
                  "Short requests without keep-alive",
                  "keep-alive",
                  "Short requests with keep-alive",
                  "chunked",
                  "Short chunked responses")),
          entry(
              "How much does the streaming proxy carry, from a slow upstream and of large bodies?",
              Map.of(
                  "slow upstream",
                  "A proxy to a slow upstream",
                  "1 MiB bodies",
                  "A proxy for large bodies")),
          entry(
              "With slow readers of an 8 MiB file, what does streaming save in memory and in time to first byte?",
              Map.of(
                  "whole file",
                  "Large files read whole, for slow readers",
                  "stream",
                  "Large files streamed to slow readers")));

  private FormatOneSituations() {}

  static Optional<String> of(ScenarioRows section, Ranking ranking) {
    Point point = ranking.group().points().getFirst();
    return Optional.ofNullable(TITLES.get(section.text(Column.QUESTION)))
        .filter(_ -> !section.has(Column.SITUATION))
        .map(byVariant -> byVariant.get(section.groupOf(point)));
  }
}
