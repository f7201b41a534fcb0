package dev.threeply.report.analysis;

import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.report.analysis.Change.Outcome;
import dev.threeply.report.model.Contender;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Level;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import dev.threeply.report.pages.Table;
import dev.threeply.report.pages.Table.Field;
import dev.threeply.report.pages.Table.Kind;
import dev.threeply.report.pages.TerminalText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Two runs side by side: each engine against itself, level by level. */
public final class Diff {
  private static final List<Column> CONDITIONS =
      Stream.concat(
              Stream.of(Column.MACHINE), Contender.SETUP.stream().filter(c -> c != Column.LABEL))
          .toList();

  private final List<Change> changes = new ArrayList<>();
  private final Set<String> unmatched = new LinkedHashSet<>();
  private final double tolerance;

  private record Key(String scenario, Contender contender, Level level, Column column) {
    String describe() {
      return Words.join(
          " ", scenario, contender.fullName(), Words.around("at ", level.describe(), ""));
    }
  }

  private record Side(Measure measure, Point point) {}

  private Diff(Map<Key, Side> before, Map<Key, Side> after, double tolerance) {
    this.tolerance = tolerance;
    before.forEach(
        (key, old) -> {
          Side now = after.get(key);
          if (now != null && (old.point.has(key.column) || now.point.has(key.column))) {
            changes.add(new Change(key.scenario, old.measure, old.point, now.point));
          }
        });
    Set<String> inOld = Set.copyOf(Groups.values(before.keySet(), Key::describe));
    Set<String> inNew = Set.copyOf(Groups.values(after.keySet(), Key::describe));
    before.keySet().stream()
        .map(Key::describe)
        .filter(k -> !inNew.contains(k))
        .forEach(k -> unmatched.add(k + " (old)"));
    after.keySet().stream()
        .map(Key::describe)
        .filter(k -> !inOld.contains(k))
        .forEach(k -> unmatched.add(k + " (new)"));
  }

  /** A change smaller than the tolerance, a share, is no regression however clear it is. */
  public static Diff of(List<Row> before, List<Row> after, double tolerance) {
    Diff diff = new Diff(sides(before, "old"), sides(after, "new"), tolerance);
    if (diff.changes.isEmpty()) {
      throw new BadInput(
          "the two files share no scenario, engine, level and measure: give two runs of the same comparison");
    }
    if (!diff.hasRegression()
        && diff.changes.stream()
            .noneMatch(
                c -> c.before().has(c.measure().column()) && c.after().has(c.measure().column()))) {
      throw new BadInput(
          "no level was measured in both runs, so nothing is compared: see their flags and notes");
    }
    return diff;
  }

  public boolean hasRegression() {
    return count(Outcome.REGRESSION) > 0;
  }

  /** How the runs differ in more than their figures. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    for (Column column : CONDITIONS) {
      changes.stream()
          .filter(
              c ->
                  c.before().has(column)
                      && c.after().has(column)
                      && !c.before().text(column).equals(c.after().text(column)))
          .findFirst()
          .ifPresent(
              c ->
                  warnings.add(
                      "the runs differ in %s: '%s' and '%s'"
                          .formatted(
                              column.header(), c.before().text(column), c.after().text(column))));
    }
    if (!unmatched.isEmpty()) {
      warnings.add("in one run only, so not compared: " + Words.list(List.copyOf(unmatched)));
    }
    return warnings;
  }

  public String text() {
    StringBuilder text = new StringBuilder();
    Groups.by(changes, Change::scenario)
        .forEach(
            (scenario, own) ->
                text.append(scenario).append("\n\n").append(table(own).text()).append('\n'));
    return text.append(TerminalText.wrapped("", summary())).toString().replace("µs", "us");
  }

  private Table table(List<Change> own) {
    return Table.of(
        own,
        List.of(
            new Field<>("measure", Kind.TEXT, c -> c.measure().name() + ", " + c.measure().unit()),
            new Field<>("engine", Kind.TEXT, c -> c.before().contender().fullName()),
            new Field<>(
                "conns", Kind.NUMBER, c -> NumberText.exact(c.before().level().connections())),
            new Field<>("offered/s", Kind.NUMBER, c -> NumberText.exact(c.before().level().rate())),
            new Field<>("wait ms", Kind.NUMBER, c -> NumberText.exact(c.before().level().waitMs())),
            new Field<>(
                "old", Kind.NUMBER, c -> NumberText.of(c.before().value(c.measure().column()))),
            new Field<>(
                "new", Kind.NUMBER, c -> NumberText.of(c.after().value(c.measure().column()))),
            new Field<>("new/old", Kind.NUMBER, c -> c.ratio().map(Ratio::times).orElse("")),
            new Field<>("95% interval", Kind.NUMBER, c -> c.ratio().map(Ratio::range).orElse("")),
            new Field<>(
                "verdict", Kind.TEXT, c -> Words.join(": ", outcome(c).words, c.breakage())),
            new Field<>("flags", Kind.FLAGS, Diff::flags)));
  }

  private static String flags(Change change) {
    return Words.join(
        "; ",
        Words.around("old: ", String.join(" ", change.before().flags()), ""),
        Words.around("new: ", String.join(" ", change.after().flags()), ""));
  }

  private String summary() {
    long regressions = count(Outcome.REGRESSION);
    long doubts = count(Outcome.POSSIBLY_WORSE);
    long indicative = count(Outcome.INDICATIVE);
    return Words.join(
        " ",
        "%s in %s."
            .formatted(
                regressions == 0
                    ? "No clear regression"
                    : Words.count(regressions, "clear regression"),
                Words.count(changes.size(), "comparison")),
        doubts == 0
            ? ""
            : doubts
                + " possibly worse: among so many, chance could explain that, and more trials would tell.",
        indicative == 0
            ? ""
            : indicative + " only indicative: judging them takes at least two trials in each run.");
  }

  private long count(Outcome outcome) {
    return changes.stream().filter(change -> outcome(change) == outcome).count();
  }

  private Outcome outcome(Change change) {
    return change.outcome(tolerance, changes.size());
  }

  private static Map<Key, Side> sides(List<Row> rows, String which) {
    List<ScenarioRows> sections = ScenarioRows.of(rows);
    if (Groups.by(sections, ScenarioRows::scenario).size() < sections.size()) {
      throw new BadInput(
          "the "
              + which
              + " file has a scenario from several machines: pick one with --where machine=NAME");
    }
    Map<Key, Side> sides = new LinkedHashMap<>();
    for (ScenarioRows section : sections) {
      Stream.of(section.headline(), Measure.THROUGHPUT, Measure.P99, Measure.MEMORY)
          .distinct()
          .forEach(
              measure -> {
                Measure named = section.onRoute(measure);
                for (Point point : section.points(measure)) {
                  sides.put(
                      new Key(
                          section.scenario(), point.contender(), point.level(), measure.column()),
                      new Side(named, point));
                }
              });
    }
    return sides;
  }
}
