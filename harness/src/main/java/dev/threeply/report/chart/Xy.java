package dev.threeply.report.chart;

/** A place on the canvas, in points from its top left corner. */
record Xy(double x, double y) {
  double distanceTo(Xy other) {
    return Math.hypot(x - other.x, y - other.y);
  }

  Xy plus(double right, double down) {
    return new Xy(x + right, y + down);
  }
}
