package dev.threeply.formats.input;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them: {@code 250us}, {@code 100 ms}, {@code 1.5s}, {@code 2m}. */
public final class Durations {
  private static final Pattern FORM = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?) ?(us|ms|s|m|h)");
  private static final Duration LONGEST = Duration.ofDays(30);

  private Durations() {}

  public static Duration parse(String text) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    Matcher form = FORM.matcher(plain.equals("0") ? "0s" : plain);
    if (!form.matches()) {
      throw new BadInput("'" + text + "' is not a duration: write it like 500ms, 1.5s or 2m");
    }
    long unit =
        switch (form.group(2)) {
          case "us" -> 1_000L;
          case "ms" -> 1_000_000L;
          case "s" -> 1_000_000_000L;
          case "m" -> 60_000_000_000L;
          default -> 3_600_000_000_000L;
        };
    BigDecimal nanos = new BigDecimal(form.group(1)).multiply(BigDecimal.valueOf(unit));
    if (nanos.compareTo(BigDecimal.valueOf(LONGEST.toNanos())) > 0) {
      throw new BadInput("'" + text + "' is too long: the limit is " + LONGEST.toDays() + " days");
    }
    return Duration.ofNanos(nanos.longValue());
  }

  /** The form that {@link #parse} reads back, to the microsecond. */
  public static String format(Duration duration) {
    long micros = duration.toNanos() / 1_000;
    if (micros % 1_000_000 == 0) {
      return duration.toSeconds() + "s";
    }
    return micros % 1_000 == 0 ? duration.toMillis() + "ms" : micros + "us";
  }
}
