package dev.threeply.wire;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The Date header's value, formatted once a second. */
final class HttpDate {
  /** RFC 9110's IMF-fixdate. The JDK's RFC_1123_DATE_TIME drops the day's leading zero. */
  private static final DateTimeFormatter FORMAT =
      DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  private record Second(long number, String text) {}

  private static volatile Second latest = new Second(0, format(0));

  private HttpDate() {}

  static String now() {
    long number = System.currentTimeMillis() / 1000;
    Second second = latest;
    if (second.number() != number) {
      second = new Second(number, format(number));
      latest = second;
    }
    return second.text();
  }

  static String format(long epochSecond) {
    return FORMAT.format(Instant.ofEpochSecond(epochSecond));
  }
}
