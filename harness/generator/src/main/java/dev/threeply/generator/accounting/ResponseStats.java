package dev.threeply.generator.accounting;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What came back in a window.
 *
 * @param statuses of the whole responses, with their counts
 * @param causes of the requests that were not good, the commonest first
 * @param bytesRead in the responses that ended in the window, headers included
 * @param retried requests sent again because the server had closed their kept-alive connection
 */
public record ResponseStats(
    Map<Integer, Long> statuses, Map<String, Long> causes, long bytesRead, long retried) {
  static ResponseStats of(WindowStats stats) {
    Map<Integer, Long> statuses = new TreeMap<>();
    IntStream.range(1, stats.statuses.length)
        .filter(status -> stats.statuses[status] > 0)
        .forEach(status -> statuses.put(status, stats.statuses[status]));
    Map<String, Long> causes = new LinkedHashMap<>();
    stats.causes.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .forEach(cause -> causes.put(cause.getKey(), cause.getValue()));
    return new ResponseStats(statuses, causes, stats.bytesRead, stats.retried);
  }
}
