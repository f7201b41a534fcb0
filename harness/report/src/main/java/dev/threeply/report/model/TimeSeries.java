package dev.threeply.report.model;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.report.analysis.Finding;
import dev.threeply.report.charts.Captions;
import dev.threeply.report.charts.drawing.Plot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The rows for single seconds at one level: a point for each contender and second. */
public record TimeSeries(
    ScenarioRows section, String where, List<Point> seconds, List<Plot.Event> events) {
  private static final int MOST = 6;

  public static List<TimeSeries> of(ScenarioRows section) {
    List<Point> seconds = new ArrayList<>();
    section.byContender().forEach((contender, rows) -> seconds.addAll(seconds(contender, rows)));
    seconds.sort(Comparator.comparingDouble(TimeSeries::second));
    return Groups.by(seconds, point -> List.of(section.groupOf(point), point.level()))
        .values()
        .stream()
        .limit(MOST)
        .flatMap(run -> byRoute(section, run))
        .toList();
  }

  /** The headline route first, then the total; or the routes, if there is no total. */
  private static Stream<TimeSeries> byRoute(ScenarioRows section, List<Point> run) {
    Map<String, List<Point>> routes = Groups.by(run, Point::route);
    Stream<String> names =
        routes.containsKey("")
            ? Stream.of(section.text(Column.HEADLINE_ROUTE), "").distinct()
            : routes.keySet().stream().limit(MOST);
    List<Plot.Event> events = eventsIn(run);
    return names
        .map(name -> routes.getOrDefault(name, List.of()))
        .filter(line -> !line.isEmpty())
        .map(line -> new TimeSeries(section, where(section, line.getFirst()), line, events));
  }

  public static double second(Point point) {
    return point.rows().getFirst().number(Column.SECOND).orElseThrow();
  }

  /** Whether time is the point of the scenario, and not only a check that it was steady. */
  public boolean tellsAStory() {
    return !events().isEmpty();
  }

  /** What happened when: each note, at the first second that carries it. */
  private static List<Plot.Event> eventsIn(List<Point> seconds) {
    List<Plot.Event> events = new ArrayList<>();
    for (Point point : seconds) {
      String note = point.rows().getFirst().text(Column.NOTE);
      boolean isNew =
          events.isEmpty()
              || (!events.getLast().text().equals(note) && events.getLast().x() < second(point));
      if (!note.isEmpty() && isNew && events.size() < MOST) {
        events.add(new Plot.Event(second(point), note));
      }
    }
    return events;
  }

  /** How bad it got after the first event, and how soon it was over after the last. */
  public Optional<Finding> finding() {
    List<Plot.Event> turns =
        events.stream().filter(event -> event.x() > second(seconds.getFirst())).toList();
    List<Point> timed = seconds.stream().filter(point -> point.has(Column.P99_MS)).toList();
    if (turns.size() < 2 || timed.isEmpty()) {
      return Optional.empty();
    }
    List<String> story =
        turns.stream()
            .map(e -> "\"%s\" at %s s".formatted(e.text(), NumberText.exact(e.x())))
            .toList();
    List<String> details =
        Groups.by(timed, Point::contender).values().stream()
            .limit(12)
            .map(own -> course(own, turns.getFirst().x()))
            .toList();
    String trials = Captions.trials(timed, Measure.P99) < 2 ? " (indicative: one trial)" : "";
    return Optional.of(
        new Finding(
            "Over time%s: %s%s."
                .formatted(Words.around(" (", where, ")"), String.join(", then ", story), trials),
            details));
  }

  private String course(List<Point> own, double firstTurn) {
    double usual = p99(own.stream().filter(point -> second(point) < firstTurn)).median();
    String peak =
        "%s: p99 latency peaked at %s"
            .formatted(
                section.nameOf(own.getFirst().contender()),
                Measure.P99.show(p99(own.stream()).high()));
    if (Double.isNaN(usual)) {
      return peak + ".";
    }
    List<Point> calm =
        own.reversed().stream().takeWhile(p -> p.value(Column.P99_MS) <= 2 * usual).toList();
    String limit = " twice its earlier " + Measure.P99.show(usual);
    if (calm.isEmpty()) {
      return peak + ", and was still above" + limit + " at the end.";
    }
    if (calm.size() == own.size()) {
      return peak + ", never above" + limit + ".";
    }
    return "%s, and stayed within%s from %s s on."
        .formatted(peak, limit, NumberText.exact(second(calm.getLast())));
  }

  private static Spread p99(Stream<Point> points) {
    return Spread.of(points.map(point -> point.value(Column.P99_MS)).toList());
  }

  private static List<Point> seconds(Contender contender, List<Row> rows) {
    List<Row> timed = rows.stream().filter(row -> row.has(Column.SECOND)).toList();
    return Groups.by(
            timed, row -> List.of(Level.of(row), row.text(Column.ROUTE), row.text(Column.SECOND)))
        .values()
        .stream()
        .map(trials -> Point.of(contender, trials))
        .toList();
  }

  private static String where(ScenarioRows section, Point point) {
    return Words.join(
        ", ",
        section.groupOf(point),
        point.level().describe(),
        Words.around("route ", point.route(), ""));
  }
}
