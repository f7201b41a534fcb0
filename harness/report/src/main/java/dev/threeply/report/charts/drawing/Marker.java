package dev.threeply.report.charts.drawing;

import java.util.List;
import java.util.stream.IntStream;

/** The shape at a data point: a regular polygon, or a star. */
public enum Marker {
  NONE(0, 0, 0, 0),
  CIRCLE(16, 0, 1, 1),
  SQUARE(4, 45, 1.25, 1.25),
  TRIANGLE(3, 0, 1.4, 1.4),
  DIAMOND(4, 0, 1.3, 1.3),
  TRIANGLE_DOWN(3, 180, 1.4, 1.4),
  STAR(10, 0, 1.55, 0.7),
  PENTAGON(5, 0, 1.15, 1.15),
  SPARK(8, 0, 1.6, 0.65),
  CROSS(8, 45, 1.6, 0.65),
  TRIANGLE_LEFT(3, 270, 1.4, 1.4),
  TRIANGLE_RIGHT(3, 90, 1.4, 1.4);

  private final int corners;
  private final double degrees;
  private final double outer;
  private final double inner;

  Marker(int corners, double degrees, double outer, double inner) {
    this.corners = corners;
    this.degrees = degrees;
    this.outer = outer;
    this.inner = inner;
  }

  List<Position> around(Position centre, double size) {
    return IntStream.range(0, corners).mapToObj(i -> corner(centre, size, i)).toList();
  }

  private Position corner(Position centre, double size, int index) {
    double angle = Math.toRadians(degrees + 360.0 * index / corners);
    double radius = size * (index % 2 == 0 ? outer : inner);
    return centre.plus(radius * Math.sin(angle), -radius * Math.cos(angle));
  }
}
