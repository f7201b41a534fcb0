package dev.threeply.report.charts.drawing;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Labels for an axis of seconds since 1970. They are in UTC, so a chart is the same anywhere. */
final class TimeTicks {
  private static final int MINUTE = 60;
  private static final int HOUR = 60 * MINUTE;
  private static final int DAY = 24 * HOUR;
  private static final int MOST_TICKS = 6;

  private TimeTicks() {}

  /** Ticks at round times between two moments. */
  static List<Scale.Tick> between(double low, double high) {
    double least = Math.max((high - low) / MOST_TICKS, high - low > 1 ? 1 : 0);
    double step =
        DoubleStream.of(
                0.001,
                0.01,
                0.05,
                0.1,
                0.25,
                0.5,
                1,
                2,
                5,
                10,
                15,
                30,
                MINUTE,
                2 * MINUTE,
                5 * MINUTE,
                10 * MINUTE,
                15 * MINUTE,
                30 * MINUTE,
                HOUR,
                3 * HOUR,
                6 * HOUR,
                12 * HOUR)
            .filter(candidate -> candidate >= least)
            .findFirst()
            .orElse(Math.ceil(least / DAY) * DAY);
    String pattern = pattern(step, high - low);
    return LongStream.rangeClosed((long) Math.ceil(low / step), (long) Math.floor(high / step))
        .mapToObj(i -> new Scale.Tick(i * step, format(i * step, pattern)))
        .toList();
  }

  static String date(double seconds) {
    return format(seconds, "yyyy-MM-dd");
  }

  static String moment(double seconds) {
    return format(seconds, "yyyy-MM-dd HH:mm:ss.SSS").replace(".000", "");
  }

  private static String pattern(double step, double span) {
    if (step >= DAY) {
      return "yyyy-MM-dd";
    }
    if (step >= MINUTE) {
      return span > DAY ? "MMM d HH:mm" : "HH:mm";
    }
    return step >= 1 ? "HH:mm:ss" : "HH:mm:ss.SSS";
  }

  private static String format(double seconds, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
        .format(Instant.ofEpochMilli(Math.round(seconds * 1000)).atOffset(ZoneOffset.UTC));
  }
}
