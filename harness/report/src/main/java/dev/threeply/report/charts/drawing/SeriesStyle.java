package dev.threeply.report.charts.drawing;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How a series looks. The marker and the dashes tell it apart on paper without colour. */
public record SeriesStyle(String colour, Marker marker, Dash dash) {
  public static final SeriesStyle THEORY = new SeriesStyle("#555b63", Marker.NONE, Dash.DOTTED);

  public enum Dash {
    SOLID,
    DASHED,
    DOTTED,
    DASH_DOT;

    List<Integer> pattern() {
      return switch (this) {
        case SOLID -> List.of();
        case DASHED -> List.of(8, 6);
        case DOTTED -> List.of(1, 5);
        case DASH_DOT -> List.of(10, 5, 1, 5);
      };
    }
  }

  public SeriesStyle with(Dash other) {
    return new SeriesStyle(colour, marker, other);
  }

  /** The colour mixed with white, pale enough to carry dark text. */
  String tint() {
    int rgb = Integer.decode(colour);
    return IntStream.of(16, 8, 0)
        .map(shift -> 255 - (255 - ((rgb >> shift) & 255)) / 4)
        .mapToObj("%02x"::formatted)
        .collect(Collectors.joining("", "#", ""));
  }
}
