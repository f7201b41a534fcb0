package dev.threeply.generator.output;

import java.util.Locale;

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

  static String millis(double value) {
    return decimal(value, value < 10 ? 3 : value < 100 ? 2 : 1);
  }

  @Override
  public String toString() {
    return lines.toString();
  }
}
