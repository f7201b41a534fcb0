package dev.threeply.report.charts.drawing;

import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Spread;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The range of an axis, and where its ticks go. */
record Scale(Axis.Kind kind, double low, double high, List<Tick> ticks) {
  record Tick(double value, String label) {}

  /** Ends on round numbers. A linear one includes zero, so that heights can be compared. */
  static Scale rounded(Axis axis, List<Double> values) {
    Spread range = Spread.of(Stream.concat(values.stream(), axis.covers().stream()).toList());
    double low = range.exists() ? range.low() : 1;
    double high = range.exists() ? range.high() : 1;
    return switch (axis.kind()) {
      case LINEAR -> linear(Math.min(0, low), Math.max(0, high));
      case LOG -> logarithmic(low, high);
      case PERCENTILE -> percentiles(high);
    };
  }

  /** Ticks at the values themselves where those are a few chosen levels. */
  static Scale atLevels(Axis axis, List<Double> values) {
    List<Double> levels = values.stream().distinct().sorted().toList();
    if (axis.kind() == Axis.Kind.PERCENTILE || levels.isEmpty()) {
      return rounded(axis, values);
    }
    Scale round = rounded(axis, values);
    boolean isChosen = levels.size() <= 8 && levels.stream().allMatch(v -> v == Math.rint(v));
    if (!isChosen) {
      return round;
    }
    List<Tick> ticks = levels.stream().map(Scale::tick).toList();
    if (axis.kind() == Axis.Kind.LOG) {
      return new Scale(axis.kind(), levels.getFirst() / 1.2, levels.getLast() * 1.2, ticks);
    }
    double high = levels.getLast() > 0 ? levels.getLast() * 1.04 : round.high;
    return new Scale(axis.kind(), round.low, high, ticks);
  }

  /** How far along the axis a value lies, from 0 to 1. */
  double share(double value) {
    return kind == Axis.Kind.LOG
        ? Math.log(value / low) / Math.log(high / low)
        : (value - low) / (high - low);
  }

  private static Scale linear(double low, double high) {
    double span = high > low ? high - low : 1;
    double step =
        roundNumbers(span / 6, span * 2).filter(n -> n >= span / 6).findFirst().orElse(1.0);
    int first = (int) Math.floor(low / step);
    int last = Math.max(first + 1, (int) Math.ceil(high / step));
    List<Tick> ticks = IntStream.rangeClosed(first, last).mapToObj(i -> tick(i * step)).toList();
    return new Scale(Axis.Kind.LINEAR, first * step, last * step, ticks);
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
    return new Scale(Axis.Kind.LOG, from, to, ticks);
  }

  private static Scale percentiles(double high) {
    List<Tick> ticks =
        Stream.of(0.0, 50.0, 90.0, 99.0, 99.9, 99.99, 99.999)
            .map(percent -> new Tick(Axis.nines(percent), NumberText.exact(percent) + "%"))
            .filter(tick -> tick.value() <= high + 1e-6)
            .toList();
    return new Scale(Axis.Kind.PERCENTILE, 0, Math.max(high, 1) * 1.03, ticks);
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
