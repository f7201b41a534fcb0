package dev.threeply.report.charts;

import static java.util.Objects.requireNonNull;

import dev.threeply.report.charts.drawing.Marker;
import dev.threeply.report.charts.drawing.SeriesStyle;
import dev.threeply.report.charts.drawing.SeriesStyle.Dash;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * One colour and marker for each engine, in every chart. The colours are from Okabe and Ito's and
 * Paul Tol's sets for colour-blind readers.
 */
public final class Palette {
  private static final List<Map.Entry<String, SeriesStyle>> KNOWN =
      List.of(
          known("event-loop", "#0072b2", Marker.CIRCLE),
          known("thread-pool", "#d55e00", Marker.SQUARE),
          known("virtual-threads", "#009e73", Marker.TRIANGLE),
          known("thread-per-connection", "#e69f00", Marker.DIAMOND),
          known("virtual-threads-plain", "#cc79a7", Marker.TRIANGLE_DOWN),
          known("nginx", "#333333", Marker.STAR),
          known("apache", "#882255", Marker.PENTAGON),
          known("netty", "#56b4e9", Marker.SPARK),
          known("helidon", "#332288", Marker.TRIANGLE_RIGHT),
          known("node", "#999933", Marker.CROSS),
          known("jetty", "#663333", Marker.TRIANGLE_LEFT));

  /** Beside engines, other names take styles from here on: those of peers that are seldom run. */
  private static final int FIRST_TO_BORROW = 6;

  private final Map<String, SeriesStyle> styles = new HashMap<>();

  /** A name without a style of its own borrows that of an engine which is not among the names. */
  public Palette(Collection<String> names) {
    KNOWN.forEach(entry -> styles.put(entry.getKey(), entry.getValue()));
    boolean hasEngines = names.stream().anyMatch(styles::containsKey);
    List<Map.Entry<String, SeriesStyle>> order = new ArrayList<>(KNOWN);
    Collections.rotate(order, hasEngines ? -FIRST_TO_BORROW : 0);
    Set<String> taken = Set.copyOf(names);
    List<SeriesStyle> free =
        order.stream().filter(e -> !taken.contains(e.getKey())).map(Map.Entry::getValue).toList();
    List<SeriesStyle> spare =
        free.isEmpty() ? List.of(new SeriesStyle("#777777", Marker.CIRCLE, Dash.SOLID)) : free;
    List<String> others =
        names.stream().distinct().filter(name -> !styles.containsKey(name)).toList();
    for (int i = 0; i < others.size(); i++) {
      styles.put(others.get(i), spare.get(i % spare.size()).with(dash(i / spare.size())));
    }
  }

  public SeriesStyle of(String name) {
    return requireNonNull(styles.get(name), name);
  }

  /** Grey for a name that the palette was not given. */
  public String colourOf(String name) {
    return styles.getOrDefault(name, SeriesStyle.THEORY).colour();
  }

  /** Hands out the styles for one chart: each further line of an engine gets other dashes. */
  Function<String, SeriesStyle> forLines() {
    Map<String, Integer> drawn = new HashMap<>();
    return name -> {
      int earlier = drawn.merge(name, 1, Integer::sum) - 1;
      return earlier == 0 ? of(name) : of(name).with(dash(earlier));
    };
  }

  private static Dash dash(int index) {
    List<Dash> dashes = List.of(Dash.SOLID, Dash.DASHED, Dash.DASH_DOT, Dash.DOTTED);
    return dashes.get(index % dashes.size());
  }

  private static Map.Entry<String, SeriesStyle> known(String name, String colour, Marker marker) {
    return Map.entry(name, new SeriesStyle(colour, marker, Dash.SOLID));
  }
}
