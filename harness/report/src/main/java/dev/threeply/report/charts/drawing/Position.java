package dev.threeply.report.charts.drawing;

/** A place on the canvas, in points from its top left corner. */
record Position(double x, double y) {
  double distanceTo(Position other) {
    return Math.hypot(x - other.x, y - other.y);
  }

  Position plus(double right, double down) {
    return new Position(x + right, y + down);
  }
}
