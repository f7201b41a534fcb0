package dev.threeply.report.pages;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.report.analysis.Findings;
import dev.threeply.report.charts.Captions;
import dev.threeply.report.charts.Palette;
import dev.threeply.report.charts.ScenarioCharts;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.model.Contender;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import dev.threeply.report.pages.Page.Fact;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Puts the report together. */
public final class PageBuilder {
  /** With more sections than this, as from a whole class, each gets its first chart only. */
  public static final int MOST_IN_FULL = 30;

  public static final int MOST_SECTIONS = 150;

  private final List<ScenarioRows> sections;
  private final Map<String, List<ScenarioRows>> machines;
  private final Palette palette;
  private final Names anchors = new Names();
  private final Names files = new Names();

  private PageBuilder(List<ScenarioRows> sections) {
    this.sections = sections;
    this.machines = Groups.by(sections, section -> section.text(Column.MACHINE));
    this.palette =
        new Palette(
            sections.stream()
                .flatMap(s -> s.byContender().keySet().stream())
                .map(Contender::engine)
                .toList());
  }

  public static Page of(List<ScenarioRows> sections) {
    return new PageBuilder(sections.stream().limit(MOST_SECTIONS).toList()).page();
  }

  /** What each flag on the section's rows means. */
  static List<Fact> flags(ScenarioRows section) {
    return Stream.concat(
            Stream.concat(section.points().stream(), section.probes().stream()).map(Point::flags),
            section.rows().stream().filter(row -> row.has(Column.SECOND)).map(Row::flags))
        .flatMap(List::stream)
        .distinct()
        .limit(30)
        .map(
            flag ->
                new Fact(
                    flag,
                    List.of(
                        Flag.labelled(flag)
                            .map(Flag::explanation)
                            .orElse("A flag that this release doesn't know."))))
        .toList();
  }

  private Page page() {
    Map<String, List<ScenarioRows>> scenarios = Groups.by(sections, ScenarioRows::scenario);
    List<Page.Chapter> chapters = new ArrayList<>();
    for (List<ScenarioRows> same : scenarios.values()) {
      for (ScenarioRows section : same) {
        boolean opens = same.size() > 1 && section.equals(same.getFirst());
        chapters.add(
            chapter(
                section,
                opens ? ScenarioCharts.acrossMachines(same, palette).stream() : Stream.empty()));
      }
    }
    List<String> engines =
        sections.stream()
            .flatMap(s -> s.byContender().keySet().stream())
            .map(Contender::engine)
            .distinct()
            .toList();
    String summary =
        "%s in %s. %s"
            .formatted(
                Words.list(engines),
                Words.count(scenarios.size(), "scenario"),
                Captions.machines(Groups.values(machines.keySet(), name -> name)));
    return new Page(
        summary.strip(), chapters, machines.values().stream().map(SetupTables::of).toList());
  }

  private Page.Chapter chapter(ScenarioRows section, Stream<Chart> overview) {
    String machine =
        machines.size() == 1
            ? ""
            : Words.join(
                ", ", Words.list(section.texts(Column.LABEL)), section.text(Column.MACHINE));
    String anchor = anchors.unique(section.scenario());
    Stream<Chart> all = new ScenarioCharts(section, palette).all();
    Stream<Chart> charts = sections.size() > MOST_IN_FULL ? all.findFirst().stream() : all;
    List<Page.Figure> figures = figures(anchor, Stream.concat(overview, charts).toList());
    Findings verdict = Findings.of(section);
    Page.Title title =
        new Page.Title(anchor, section.scenario(), machine, section.text(Column.QUESTION));
    return new Page.Chapter(title, verdict.answer(), verdict.more(), figures, details(section));
  }

  /** Charts of the same title are named by what their subtitles add. */
  private List<Page.Figure> figures(String anchor, List<Chart> charts) {
    Map<String, List<Chart>> titles = Groups.by(charts, Chart::title);
    List<Page.Figure> figures = new ArrayList<>();
    for (Chart chart : charts) {
      boolean isShared = titles.getOrDefault(chart.title(), List.of()).size() > 1;
      String where = isShared ? chart.subtitle().replaceAll("^[^·]*·|·[^·]*$|,", "") : "";
      String name = files.unique(Words.join(" ", anchor, chart.title(), where));
      figures.add(new Page.Figure(name, chart, chart.draw()));
    }
    return figures;
  }

  private static Page.Details details(ScenarioRows section) {
    List<Fact> facts =
        Stream.of(
                new Fact("Load", few(section, Column.WORKLOAD)),
                new Fact("Protocol", few(section, Column.PROTOCOL)),
                new Fact("Cores", few(section, Column.PLACEMENT)))
            .filter(fact -> !fact.values().isEmpty())
            .toList();
    return new Page.Details(
        FigureTables.full(section),
        FigureTables.notes(section),
        flags(section),
        facts,
        few(section, Column.COMMAND));
  }

  private static List<String> few(ScenarioRows section, Column column) {
    return section.texts(column).stream().limit(8).toList();
  }

  /** Gives out names for files and anchors, and numbers those that would clash. */
  private static final class Names {
    private final Set<String> given = new HashSet<>();

    String unique(String text) {
      String slug = Words.slug(text);
      String name = slug;
      for (int number = 2; !given.add(name); number++) {
        name = slug + "-" + number;
      }
      return name;
    }
  }
}
