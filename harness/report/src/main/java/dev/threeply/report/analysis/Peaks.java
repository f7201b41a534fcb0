package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.TimeSeries;
import dev.threeply.report.model.Words;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The headline of rows that hold single seconds and no totals: each server's worst second. */
final class Peaks {
  private static final Comparator<Point> BY_P99 =
      Comparator.comparingDouble(point -> point.value(Column.P99_MS));

  private Peaks() {}

  static String sentence(ScenarioRows section) {
    for (TimeSeries series : TimeSeries.of(section)) {
      List<Point> timed = series.seconds().stream().filter(p -> p.has(Column.P99_MS)).toList();
      List<String> peaks =
          Groups.by(timed, Point::engineSetup).values().stream()
              .map(own -> Collections.max(own, BY_P99))
              .sorted(BY_P99.reversed())
              .map(peak -> describe(series, peak))
              .toList();
      if (!peaks.isEmpty()) {
        return "At its worst, p99 latency was " + Words.list(peaks) + ".";
      }
    }
    return "There is nothing to compare, since the rows hold no level's total.";
  }

  private static String describe(TimeSeries series, Point peak) {
    double second = TimeSeries.second(peak);
    String cause =
        series.notes().reversed().stream()
            .filter(note -> note.second() <= second)
            .map(note -> ", after \"" + note.text() + "\"")
            .findFirst()
            .orElse("");
    return "%s for %s (at %s s%s)"
        .formatted(
            Measure.P99.show(peak.value(Column.P99_MS)),
            series.section().nameOf(peak.engineSetup()),
            NumberText.exact(second),
            cause);
  }
}
