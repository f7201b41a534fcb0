package dev.threeply.generator.output;

import dev.threeply.generator.accounting.Figures;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lines of a report, with numbers that read the same in every locale. */
public final class ReportLines {
  private final StringBuilder lines = new StringBuilder();

  public void line(String line) {
    lines.append(line).append(System.lineSeparator());
  }

  /** A label, and its value in the column where ApacheBench puts it. */
  public void field(String label, Object value) {
    line("%-23s %s".formatted(label + ":", value));
  }

  public static String decimal(double value, int places) {
    return String.format(Locale.ROOT, "%." + places + "f", value);
  }

  /** Cells that are right-aligned in columns of one width. */
  static String cells(Stream<String> cells) {
    return cells.map(" %9s"::formatted).collect(Collectors.joining());
  }

  /** A rate without trailing zeros. */
  public static String rate(double perSecond) {
    return BigDecimal.valueOf(perSecond)
        .setScale(3, RoundingMode.HALF_EVEN)
        .stripTrailingZeros()
        .toPlainString();
  }

  /** A percentile's time, or a dash where nothing was measured. */
  static String percentile(Figures figures, double percentile) {
    return figures.latency().isEmpty() ? "-" : millis(figures.latency().percentileMs(percentile));
  }

  static String millis(double value) {
    return decimal(value, value < 10 ? 3 : value < 100 ? 2 : 1);
  }

  @Override
  public String toString() {
    return lines.toString();
  }
}
