package dev.threeply.report.charts.drawing;

/** The rectangle in which lines are drawn, by its bottom left and top right corners. */
record PlotArea(Position origin, Position far, Scale xs, Scale ys) {
  /** The lowest value lies this far above the x axis, so that a line at zero can be seen. */
  private static final double CLEARANCE = 8;

  Position at(double x, double y) {
    double floor = origin.y() - CLEARANCE;
    return new Position(across(x), floor + ys.share(y) * (far.y() - floor));
  }

  double across(double x) {
    return origin.x() + xs.share(x) * (far.x() - origin.x());
  }

  /** The place of a value on the x axis itself. */
  Position foot(double x) {
    return new Position(across(x), origin.y());
  }
}
