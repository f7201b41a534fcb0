package dev.threeply.report;

import dev.threeply.report.Page.Fact;
import dev.threeply.report.chart.Chart;
import dev.threeply.results.Column;
import dev.threeply.results.Flag;
import dev.threeply.results.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Puts the report together. */
final class Pages {
  /** With more sections than this, as from a whole class, each gets its first chart only. */
  static final int MOST_IN_FULL = 30;

  static final int MOST_SECTIONS = 150;

  private final List<Section> sections;
  private final Map<String, List<Section>> machines;
  private final Palette palette;
  private final Names anchors = new Names();
  private final Names files = new Names();

  private Pages(List<Section> sections) {
    this.sections = sections;
    this.machines = Groups.by(sections, section -> section.text(Column.MACHINE));
    this.palette =
        new Palette(
            sections.stream()
                .flatMap(s -> s.byContender().keySet().stream())
                .map(Contender::engine)
                .toList());
  }

  static Page of(List<Section> sections) {
    return new Pages(sections.stream().limit(MOST_SECTIONS).toList()).page();
  }

  /** What each flag on the section's rows means. */
  static List<Fact> flags(Section section) {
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
    Map<String, List<Section>> scenarios = Groups.by(sections, Section::scenario);
    List<Page.Chapter> chapters = new ArrayList<>();
    for (List<Section> same : scenarios.values()) {
      for (Section section : same) {
        boolean opens = same.size() > 1 && section.equals(same.getFirst());
        chapters.add(
            chapter(
                section, opens ? Stream.of(Charts.acrossMachines(same, palette)) : Stream.empty()));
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
    return new Page(summary.strip(), chapters, machines.values().stream().map(Setups::of).toList());
  }

  private Page.Chapter chapter(Section section, Stream<Chart> overview) {
    String machine =
        machines.size() == 1
            ? ""
            : Words.join(
                ", ", Words.list(section.texts(Column.LABEL)), section.text(Column.MACHINE));
    String anchor = anchors.unique(section.scenario());
    Stream<Chart> all = new Charts(section, palette).all();
    Stream<Chart> charts = sections.size() > MOST_IN_FULL ? all.findFirst().stream() : all;
    List<Page.Figure> figures = figures(anchor, Stream.concat(overview, charts).toList());
    Verdict verdict = Verdict.of(section);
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

  private static Page.Details details(Section section) {
    List<Fact> facts =
        Stream.of(
                new Fact("Load", few(section, Column.WORKLOAD)),
                new Fact("Protocol", few(section, Column.PROTOCOL)),
                new Fact("Cores", few(section, Column.PLACEMENT)))
            .filter(fact -> !fact.values().isEmpty())
            .toList();
    return new Page.Details(
        Tables.full(section),
        Tables.notes(section),
        flags(section),
        facts,
        few(section, Column.COMMAND));
  }

  private static List<String> few(Section section, Column column) {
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
