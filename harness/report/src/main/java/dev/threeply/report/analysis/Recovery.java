package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Spread;
import dev.threeply.report.model.TimeSeries;
import dev.threeply.report.model.Words;
import java.util.List;
import java.util.stream.Stream;

/** How high latency rose after a run's first event, and how soon it was normal after the last. */
record Recovery(TimeSeries series, List<TimeSeries.Note> events) {
  /** A second is normal up to twice the earlier p99, or up to this where that is more. */
  private static final double ALWAYS_NORMAL_MILLIS = 20;

  private static final int MOST_EVENTS = 6;

  /** One for each time series in which something happens and is then over. */
  static List<Recovery> of(ScenarioRows section) {
    return TimeSeries.of(section).stream()
        .filter(series -> series.seconds().stream().anyMatch(point -> point.has(Column.P99_MS)))
        .map(series -> new Recovery(series, afterTheStart(series)))
        .filter(recovery -> recovery.events.size() > 1 && recovery.endsAsItBegan())
        .toList();
  }

  Finding finding() {
    List<String> story =
        events.stream()
            .limit(MOST_EVENTS)
            .map(e -> "\"%s\" at %s s".formatted(e.text(), NumberText.exact(e.second())))
            .toList();
    return new Finding(
        "Over time%s: %s%s."
            .formatted(
                Words.around(" (", series.where(), ")"),
                String.join(", then ", story),
                events.size() > MOST_EVENTS ? ", and more" : ""),
        servers().map(own -> name(own) + ": p99 latency " + course(own) + ".").toList());
  }

  /** For the headline: how long the trouble lasted, for the servers that had any. */
  String sentence() {
    List<List<Point>> troubled =
        servers().filter(own -> normalEnd(own).size() < own.size()).toList();
    List<String> clauses =
        Groups.by(troubled, this::duration).entrySet().stream()
            .map(
                same ->
                    "on %s, latency %s"
                        .formatted(
                            Words.list(same.getValue().stream().map(this::name).toList()),
                            same.getKey()))
            .toList();
    return Words.around("", Words.capitalized(String.join("; ", clauses)), ".");
  }

  /** A run whose settings were changed and left so has nothing to recover to. */
  private boolean endsAsItBegan() {
    return servers()
        .allMatch(
            own ->
                own.getFirst().text(Column.SETTINGS).equals(own.getLast().text(Column.SETTINGS)));
  }

  private String course(List<Point> own) {
    double peak = medianPeak(own);
    String peaked = "peaked at " + Measure.P99.show(peak);
    if (normalEnd(own).size() < own.size()) {
      return peaked + ", and " + duration(own);
    }
    return peak <= normalLimit(own)
        ? peaked + ", and stayed normal throughout"
        : peaked + ", in spikes whose time differed from trial to trial";
  }

  /** Each trial's own peak counts. The median of a second would hide spikes that move. */
  private static double medianPeak(List<Point> own) {
    List<Row> timed =
        own.stream()
            .flatMap(point -> point.rows().stream())
            .filter(row -> row.has(Column.P99_MS))
            .toList();
    return Spread.of(
            Groups.by(timed, Point::trialOf).values().stream().map(Recovery::peak).toList())
        .median();
  }

  private static double peak(List<Row> trial) {
    return trial.stream()
        .flatMapToDouble(row -> row.number(Column.P99_MS).stream())
        .max()
        .orElse(Double.NaN);
  }

  private String duration(List<Point> own) {
    List<Point> normal = normalEnd(own);
    if (normal.isEmpty()) {
      return "was still high when the run ended";
    }
    TimeSeries.Note last = events.getLast();
    double late = TimeSeries.second(normal.getLast()) - last.second();
    return late > 0
        ? "was normal again %s s after \"%s\"".formatted(NumberText.exact(late), last.text())
        : "was normal again by \"%s\"".formatted(last.text());
  }

  /** The unbroken stretch of normal seconds at the run's end, the last one first. */
  private List<Point> normalEnd(List<Point> own) {
    double limit = normalLimit(own);
    return own.reversed().stream().takeWhile(p -> p.value(Column.P99_MS) <= limit).toList();
  }

  private double normalLimit(List<Point> own) {
    double start = events.getFirst().second();
    double earlier = p99(own.stream().filter(point -> TimeSeries.second(point) < start)).median();
    return 2 * earlier > ALWAYS_NORMAL_MILLIS ? 2 * earlier : ALWAYS_NORMAL_MILLIS;
  }

  private Stream<List<Point>> servers() {
    List<Point> timed = series.seconds().stream().filter(p -> p.has(Column.P99_MS)).toList();
    return Groups.by(timed, Point::engineSetup).values().stream().limit(Ranking.MOST_COMPARED);
  }

  private String name(List<Point> own) {
    return series.section().nameOf(own.getFirst().engineSetup());
  }

  private static List<TimeSeries.Note> afterTheStart(TimeSeries series) {
    double start = TimeSeries.second(series.seconds().getFirst());
    return series.notes().stream().filter(event -> event.second() > start).toList();
  }

  private static Spread p99(Stream<Point> points) {
    return Spread.of(points.map(point -> point.value(Column.P99_MS)).toList());
  }
}
