package dev.threeply.report.pages;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import dev.threeply.report.pages.Table.Field;
import dev.threeply.report.pages.Table.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How things were set up on one machine: the engines' settings side by side, and the machine. */
final class SetupTables {
  private static final Pattern BEFORE_SETTING = Pattern.compile("[\\s;]+(?=[\\w.-]+=)");
  private static final int MOST_ENGINES = 14;
  private static final int MOST_SETTINGS = 60;

  private record Use(String engine, String setting, String value, String where) {}

  private SetupTables() {}

  static Page.Machine of(List<ScenarioRows> sections) {
    List<Row> rows = sections.stream().flatMap(section -> section.rows().stream()).toList();
    List<Page.Fact> facts =
        Stream.of(
                fact("Machine", rows, Column.MACHINE),
                fact("Label", rows, Column.LABEL),
                fact("JDK", rows, Column.JDK),
                fact("JVM options", rows, Column.JVM_OPTIONS),
                fact("Cores", rows, Column.PLACEMENT),
                fact("threeply", rows, Column.VERSION),
                fact("Run", rows, Column.RUN_ID),
                new Page.Fact(
                    "Started",
                    rows.stream()
                        .map(r -> r.text(Column.STARTED_AT))
                        .filter(t -> !t.isEmpty())
                        .limit(1)
                        .toList()))
            .filter(fact -> !fact.values().isEmpty())
            .toList();
    return new Page.Machine(settings(rows), facts);
  }

  private static Page.Fact fact(String name, List<Row> rows, Column column) {
    Map<String, List<Row>> values =
        Groups.by(rows.stream().filter(row -> row.has(column)).toList(), row -> row.text(column));
    return new Page.Fact(
        name,
        values.entrySet().stream()
            .limit(MOST_ENGINES)
            .map(
                e ->
                    e.getKey()
                        + (values.size() == 1
                            ? ""
                            : Words.around(
                                " (",
                                Words.list(Groups.values(e.getValue(), SetupTables::where)),
                                ")")))
            .toList());
  }

  private static Table settings(List<Row> rows) {
    List<Use> uses =
        Groups.by(
                rows,
                r ->
                    List.of(
                        r.text(Column.ENGINE),
                        where(r),
                        r.text(Column.SETTINGS),
                        r.text(Column.SERVER_CORES)))
            .values()
            .stream()
            .flatMap(same -> uses(same.getFirst()))
            .toList();
    List<Field<List<Use>>> fields = new ArrayList<>();
    fields.add(new Field<>("setting", Kind.TEXT, same -> same.getFirst().setting()));
    Groups.values(uses, Use::engine).stream()
        .limit(MOST_ENGINES)
        .forEach(engine -> fields.add(new Field<>(engine, Kind.TEXT, same -> cell(same, engine))));
    return Table.of(
        Groups.by(uses, Use::setting).values().stream().limit(MOST_SETTINGS).toList(), fields);
  }

  private static Stream<Use> uses(Row row) {
    String cores = Words.around("server-cores=", row.text(Column.SERVER_CORES), "");
    return BEFORE_SETTING
        .splitAsStream(Words.join(" ", row.text(Column.SETTINGS), cores))
        .filter(setting -> !setting.isEmpty())
        .map(setting -> (setting.contains("=") ? setting : "settings=" + setting).split("=", 2))
        .map(parts -> new Use(row.text(Column.ENGINE), parts[0], parts[1], where(row)));
  }

  /** The usual value, then each exception with where it applied. */
  private static String cell(List<Use> uses, String engine) {
    List<List<Use>> values =
        Groups.by(uses.stream().filter(use -> use.engine().equals(engine)).toList(), Use::value)
            .values()
            .stream()
            .sorted(Comparator.comparingInt(same -> -same.size()))
            .limit(MOST_ENGINES)
            .toList();
    return IntStream.range(0, values.size())
        .mapToObj(
            i ->
                values.get(i).getFirst().value()
                    + (i == 0
                        ? ""
                        : Words.around(
                            " (", Words.list(Groups.values(values.get(i), Use::where)), ")")))
        .collect(Collectors.joining("; "));
  }

  private static String where(Row row) {
    return Words.join(": ", row.text(Column.SCENARIO), row.text(Column.VARIANT));
  }
}
