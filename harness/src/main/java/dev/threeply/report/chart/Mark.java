package dev.threeply.report.chart;

import java.util.List;

/** All that a laid-out chart is made of. */
sealed interface Mark {
  record Line(List<Xy> points, String colour, double width, Style.Dash dash) implements Mark {}

  record Shape(List<Xy> corners, String fill, String outline) implements Mark {}

  /** The anchor is the share of the text's width that lies left of its place. */
  record Text(Xy place, String text, Type type, double anchor) implements Mark {}
}
