package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.report.model.Point;

/** Tells whether the load generator or the backend, and not the server, limited a throughput. */
final class LoadLimit {
  private static final double BUSY_PERCENT = 90;

  /** Timers overshoot, so a server at a bound of theory serves a little less than the bound. */
  private static final double SHARE_AT_BOUND = 0.85;

  private static final double MOST_GAIN_UNDER_LOAD = 2;

  private LoadLimit() {}

  static boolean holdsBack(Point point) {
    return holdsBack(point, Flag.GENERATOR_BOUND) || holdsBack(point, Flag.BACKEND_BOUND);
  }

  /**
   * Whether a server could not gain this factor however it was loaded: not by using all its CPU,
   * even if a request then took half as much. False if its CPU was not measured.
   */
  static boolean isOutOfReach(Point point, double factor) {
    return factor * point.value(Column.SERVER_CPU_PERCENT) / 100 >= MOST_GAIN_UNDER_LOAD;
  }

  /** A flag does not count where more load would have made no difference to the figure. */
  static boolean holdsBack(Point point, Flag flag) {
    double served = point.value(Column.REQUESTS_PER_SECOND);
    boolean hasOtherLimit =
        point.value(Column.SERVER_CPU_PERCENT) >= BUSY_PERCENT
            || served >= SHARE_AT_BOUND * point.value(Column.BOUND_PER_SECOND)
            || served >= Point.KEPT_UP * point.level().rate();
    return point.hasInMostTrials(flag) && !hasOtherLimit;
  }
}
