package dev.threeply.report.charts.drawing;

import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Spread;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The range of an axis, and where its ticks go. */
record Scale(Axis.Spacing kind, double low, double high, List<Tick> ticks) {
  private static final int MOST_LEVELS = 8;

  record Tick(double value, String label) {}

  /** Ends on round numbers. A linear one includes zero, so that heights can be compared. */
  static Scale vertical(Axis axis, List<Double> values) {
    Spread range = rangeOf(axis, values);
    return axis.spacing() == Axis.Spacing.LOG
        ? logarithmic(range.low(), range.high())
        : linear(Math.min(0, range.low()), Math.max(0, range.high()));
  }

  /** Fits the data. Where that is a few chosen levels, the ticks are at the levels themselves. */
  static Scale horizontal(Axis axis, List<Double> values) {
    Spread range = rangeOf(axis, values);
    double low = range.low();
    double high = range.high();
    Scale round =
        switch (axis.spacing()) {
          case LINEAR -> linear(low > 0 && low <= high / 2 ? 0 : low, high);
          case LOG -> logarithmic(low, high);
          case PERCENTILE -> percentiles(high);
          case TIME -> time(low, high);
        };
    List<Double> levels = values.stream().distinct().limit(MOST_LEVELS + 1).sorted().toList();
    if (levels.size() < 2
        || levels.size() > MOST_LEVELS
        || levels.stream().anyMatch(level -> level != Math.rint(level))) {
      return round;
    }
    List<Tick> ticks = levels.stream().map(Scale::tick).toList();
    return switch (axis.spacing()) {
      case LINEAR -> new Scale(axis.spacing(), round.low, high + (high - round.low) / 25, ticks);
      case LOG -> new Scale(axis.spacing(), low / 1.2, high * 1.2, ticks);
      case PERCENTILE, TIME -> round;
    };
  }

  private static Spread rangeOf(Axis axis, List<Double> values) {
    Spread range = Spread.of(Stream.concat(values.stream(), axis.covers().stream()).toList());
    return range.exists() ? range : Spread.of(1);
  }

  private static Scale time(double low, double high) {
    double margin = high > low ? (high - low) / 50 : 1;
    return new Scale(
        Axis.Spacing.TIME,
        low - margin,
        high + margin,
        TimeTicks.between(low - margin, high + margin));
  }

  /** How far along the axis a value lies, from 0 to 1. */
  double share(double value) {
    return kind == Axis.Spacing.LOG
        ? Math.log(value / low) / Math.log(high / low)
        : (value - low) / (high - low);
  }

  private static Scale linear(double low, double high) {
    double span = Math.max(high > low ? high - low : 1, Math.abs(high) * 1e-12);
    double step =
        roundNumbers(span / 6, span * 2).filter(n -> n >= span / 6).findFirst().orElse(1.0);
    long first = (long) Math.floor(low / step);
    long last = Math.max(first + 1, (long) Math.ceil(high / step));
    List<Tick> ticks = LongStream.rangeClosed(first, last).mapToObj(i -> tick(i * step)).toList();
    return new Scale(Axis.Spacing.LINEAR, first * step, last * step, ticks);
  }

  private static Scale logarithmic(double low, double high) {
    List<Double> round = roundNumbers(low / 10, high * 10).toList();
    double from = round.reversed().stream().filter(n -> n < low).findFirst().orElse(low);
    double to = round.stream().filter(n -> n > high).findFirst().orElse(high);
    List<Double> within = round.stream().filter(n -> n >= from && n <= to).toList();
    int every = within.size() <= 9 ? 1 : 3 * Math.ceilDiv(within.size(), 27);
    List<Tick> ticks =
        IntStream.range(0, round.size())
            .filter(i -> i % every == 0)
            .mapToObj(round::get)
            .filter(within::contains)
            .map(Scale::tick)
            .toList();
    return new Scale(Axis.Spacing.LOG, from, to, ticks);
  }

  private static Scale percentiles(double high) {
    List<Tick> ticks =
        Stream.of(0.0, 50.0, 90.0, 99.0, 99.9, 99.99, 99.999, 99.9999)
            .map(percent -> new Tick(Axis.nines(percent), NumberText.exact(percent) + "%"))
            .filter(tick -> tick.value() <= high + 1e-6)
            .toList();
    return new Scale(Axis.Spacing.PERCENTILE, 0, Math.max(high, 1) * 1.03, ticks);
  }

  /** 1, 2, 5, 10, 20, 50 and so on, from a power of ten below one value to above the other. */
  private static Stream<Double> roundNumbers(double from, double to) {
    return IntStream.rangeClosed(
            (int) Math.floor(Math.log10(from)), (int) Math.ceil(Math.log10(to)))
        .boxed()
        .flatMap(power -> Stream.of(1, 2, 5).map(digit -> digit * Math.pow(10, power)));
  }

  private static Tick tick(double value) {
    return new Tick(value, NumberText.exact(value));
  }
}
