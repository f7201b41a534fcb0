package dev.threeply.report.charts.drawing;

import java.util.List;

/** All that a laid-out chart is made of. */
sealed interface Mark {
  record Line(List<Position> points, String colour, double width, SeriesStyle.Dash dash)
      implements Mark {}

  record Shape(List<Position> corners, String fill, String outline) implements Mark {}

  /** The anchor is the share of the text's width that lies left of its place. */
  record Text(Position place, String text, TextStyle type, double anchor) implements Mark {}
}
