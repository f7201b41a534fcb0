package dev.threeply.workshop.timeline;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What happened to a few requests, in the order in which it began. */
public record Timeline(List<String> requests, List<Span> spans) {
  /** One row of the drawing, for a request or a thread. Its spans don't overlap. */
  public record Lane(String name, boolean isThread, List<Span> spans) {}

  public static char letter(int request) {
    return (char) ('A' + request);
  }

  public List<Span> of(int request) {
    return spans.stream().filter(span -> span.request() == request).toList();
  }

  /**
   * A lane for each request, and then one for each thread. The JDK's JSON thread dump tells which
   * carrier runs a virtual thread, but is too slow to take at each step. So the carriers' lanes
   * hold only the spans in which some carrier must have been running.
   */
  public List<Lane> lanes() {
    List<Lane> lanes = new ArrayList<>();
    for (int i = 0; i < requests.size(); i++) {
      lanes.addAll(withoutOverlap(letter(i) + " " + requests.get(i), false, of(i)));
    }
    spans.stream()
        .filter(span -> !span.thread().isEmpty())
        .collect(Collectors.groupingBy(Span::thread, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (name, own) ->
                lanes.add(
                    new Lane(
                        own.getFirst().virtual()
                            ? "virtual thread " + letter(own.getFirst().request())
                            : name,
                        true,
                        own)));
    List<Span> mounted = spans.stream().filter(s -> s.virtual() && s.stage().isWork()).toList();
    lanes.addAll(withoutOverlap("a carrier", true, mounted));
    return lanes;
  }

  private static List<Lane> withoutOverlap(String name, boolean isThread, List<Span> spans) {
    List<List<Span>> rows = new ArrayList<>();
    for (Span span : spans) {
      rows.stream()
          .filter(row -> row.getLast().to() <= span.from())
          .findFirst()
          .ifPresentOrElse(row -> row.add(span), () -> rows.add(new ArrayList<>(List.of(span))));
    }
    return rows.stream().map(row -> new Lane(name, isThread, row)).toList();
  }

  /**
   * The column of each moment at which something begins or ends. To scale, the work would be too
   * thin to see. So every interval gets a column, and more only by the logarithm of its length.
   */
  public NavigableMap<Long, Integer> columns() {
    NavigableMap<Long, Integer> columns = new TreeMap<>();
    spans.stream()
        .flatMap(span -> Stream.of(span.from(), span.to()))
        .sorted()
        .distinct()
        .forEach(
            moment -> {
              Map.Entry<Long, Integer> last = columns.lastEntry();
              columns.put(
                  moment, last == null ? 0 : last.getValue() + width(moment - last.getKey()));
            });
    return columns;
  }

  private static int width(long nanos) {
    return 1 + (int) (3 * Math.log1p(nanos / 4e6));
  }
}
