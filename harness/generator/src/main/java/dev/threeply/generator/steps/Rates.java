package dev.threeply.generator.steps;

import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.input.Durations;
import dev.threeply.generator.plan.Pace;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The value of {@code --rate}: one rate, a list of steps, or the two ends of a ramp.
 *
 * @param perSecond in the order given
 */
public record Rates(List<Double> perSecond, boolean isRange) {
  private static final int MOST_STEPS = 100;
  private static final int RAMP_STEPS = 10;
  private static final Pattern FORM =
      Pattern.compile(
          "\\+?(?<number>(?:\\d{1,12}(?:\\.\\d{0,9})?|\\.\\d{1,9})(?:e[-+]?\\d{1,2})?) ?(?<thousands>k)? ?(?:rps|(?:r|req)?/ ?(?<per>.+))?");

  /** Either 1,500 a second or two steps; or a decimal comma. */
  private static final Pattern AMBIGUOUS = Pattern.compile("\\d,\\d{3}(/.*)?|0,.*|.*,0\\d.*");

  /** Reads {@code 500}, {@code 1k}, {@code 30/m}, {@code 100,200,400} or {@code 100..2000}. */
  public static Rates parse(String text) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    if (AMBIGUOUS.matcher(plain).matches()) {
      throw new BadInput(
          "'"
              + text
              + "' could be one rate or several steps: write one like 1500 or 0.5, and steps like 1/s,500/s");
    }
    boolean isRange = plain.contains("..");
    List<String> words = List.of(plain.split(isRange ? "\\.\\." : ",", -1));
    // In 10..60/m, the unit of the last rate holds for the first too.
    String last = words.getLast();
    String unit = last.contains("/") ? last.substring(last.indexOf('/')) : "";
    List<Double> rates =
        words.stream().map(word -> rate(word.contains("/") ? word : word + unit)).toList();
    if (isRange && (rates.size() != 2 || rates.getFirst().equals(rates.getLast()))) {
      throw new BadInput("a ramp goes from one rate to another: write it like 100..2000");
    }
    if (rates.size() > MOST_STEPS) {
      throw new BadInput("the limit is " + MOST_STEPS + " steps: give fewer rates");
    }
    return new Rates(rates, isRange);
  }

  private static double rate(String word) {
    Matcher form = FORM.matcher(word.strip());
    if (!form.matches()) {
      throw new BadInput("'" + word + "' is not a rate: write it like 500, 1k, 5/s or 30/m");
    }
    double count =
        Double.parseDouble(form.group("number")) * (form.group("thousands") == null ? 1 : 1_000);
    return new Pace.Even(count / seconds(Objects.requireNonNullElse(form.group("per"), "s")))
        .perSecond();
  }

  private static double seconds(String unit) {
    return switch (unit) {
      case "s", "sec", "second" -> 1;
      case "m", "min", "minute" -> 60;
      case "h", "hour" -> 3_600;
      default -> Durations.parse(unit).toNanos() / 1e9;
    };
  }

  /** The rates to run in turn. A ramp has ten, evenly spaced, with both of its ends. */
  public List<Double> steps() {
    if (!isRange) {
      return perSecond;
    }
    double gap = (perSecond.getLast() - perSecond.getFirst()) / (RAMP_STEPS - 1);
    return IntStream.range(0, RAMP_STEPS)
        .mapToObj(
            i ->
                i == 0
                    ? perSecond.getFirst()
                    : i == RAMP_STEPS - 1
                        ? perSecond.getLast()
                        : rounded(perSecond.getFirst() + i * gap))
        .toList();
  }

  /** To four significant digits, and to a whole number from 100 on. */
  static double rounded(double rate) {
    return rate >= 100
        ? Math.rint(rate)
        : BigDecimal.valueOf(rate).round(new MathContext(4)).doubleValue();
  }
}
