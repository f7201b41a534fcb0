package dev.threeply.formats.results;

import java.util.regex.Pattern;

/** Keeps text as text in a spreadsheet: no formulas, and nothing longer than a cell holds. */
final class Cells {
  /** Excel's limit is 32,767 characters. */
  private static final int LONGEST = 32_000;

  private static final Pattern FORMULA = Pattern.compile("'*[=+\\-@]");

  private Cells() {}

  static String fit(String text) {
    return text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
  }

  static String protect(String text) {
    String fitting = fit(text);
    return FORMULA.matcher(fitting).lookingAt() ? "'" + fitting : fitting;
  }

  static String restore(String cell) {
    return cell.startsWith("'") && FORMULA.matcher(cell).lookingAt() ? cell.substring(1) : cell;
  }
}
