package dev.threeply.workshop.lesson;

import dev.threeply.machine.Hardware;
import dev.threeply.report.charts.Palette;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.model.Spread;
import dev.threeply.report.pages.OutputFolder;
import dev.threeply.workshop.Wording;
import dev.threeply.workshop.timeline.Layout;
import dev.threeply.workshop.timeline.Timeline;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.function.Consumer;

/** Where a lesson writes and draws: the terminal, and charts that can be saved. */
public final class LessonOutput {
  private static final int LONGEST_BAR = 36;

  private final PrintWriter out;
  private final List<Chart> charts = new ArrayList<>();

  public LessonOutput(PrintWriter out) {
    this.out = out;
  }

  /** Writes what has been drawn as charts, and returns their paths. */
  public List<Path> save(String lesson, Path folder, Consumer<String> warnings) throws IOException {
    var files = new OutputFolder(folder);
    String origin = " From 'threeply lesson " + lesson + "' on " + Hardware.description();
    for (Chart chart : charts) {
      String name = (lesson + " " + chart.title()).toLowerCase(Locale.ROOT).replaceAll("\\W+", "-");
      files.addChart(name, chart.with(chart.plot(), origin.strip()).draw());
    }
    return files.write(warnings);
  }

  /** A paragraph. Each {@code %s} takes a part, and numbers are rounded. */
  void say(String sentence, Object... parts) {
    print(Wording.wrapped(Wording.say(sentence, parts)));
  }

  /** Lines that must stay as they are, under a heading. */
  void show(String heading, String lines) {
    print(heading + "\n" + lines.indent(2).stripTrailing());
  }

  void bars(String title, String unit, SequencedMap<String, Double> values) {
    double most = values.values().stream().mapToDouble(v -> v).max().orElse(0);
    int names = values.keySet().stream().mapToInt(String::length).max().orElse(0);
    var palette = new Palette(values.keySet());
    var lines = new StringBuilder();
    List<Plot.Bar> bars = new ArrayList<>();
    values.forEach(
        (name, value) -> {
          String bar = "#".repeat(value > 0 ? (int) Math.round(LONGEST_BAR * value / most) : 0);
          String padded = name + " ".repeat(names - name.length());
          lines.append(Wording.say("%s |%s %s %s\n", padded, bar, value, unit));
          bars.add(new Plot.Bar(name, palette.of(name), Spread.of(value), Double.NaN, ""));
        });
    show(title, lines.toString());
    charts.add(new Chart(title, "", "", new Plot.Bars(unit, List.of(new Plot.Group("", bars)))));
  }

  void lanes(String title, Timeline timeline) {
    Layout layout = Layout.of(timeline);
    show(title, layout.text());
    charts.add(
        new Chart(title, "", "Digits are the eight stages. Time is not to scale.", layout.plot()));
  }

  void print(String text) {
    text.lines().forEach(out::println);
    out.println();
    out.flush();
  }
}
