package dev.threeply.report.charts;

import dev.threeply.formats.input.BadInput;
import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Picture;
import dev.threeply.report.charts.drawing.Plot;
import dev.threeply.report.model.Words;
import dev.threeply.report.pages.OutputFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the user chose for a single chart. An empty text leaves the choice to the chart. */
public record ChartOptions(String title, AxisLook x, AxisLook y, String size, String name) {
  private static final Pattern SIZE = Pattern.compile("(\\d{3,4})[xX](\\d{3,4})");

  public record AxisLook(String label, boolean isLogarithmic) {
    Axis applyTo(Axis axis) {
      return new Axis(
          label.isEmpty() ? axis.label() : label, isLogarithmic ? Axis.Kind.LOG : axis.kind());
    }
  }

  /** Draws the chart as PNG and SVG under charts/, and returns the paths. */
  public List<Path> write(Chart chart, Path folder, Consumer<String> warnings) throws IOException {
    OutputFolder files = new OutputFolder(folder);
    Chart styled =
        new Chart(
            title.isEmpty() ? chart.title() : title,
            chart.subtitle(),
            chart.caption(),
            plot(chart.plot()));
    files.addChart(Words.slug(name.isEmpty() ? styled.title() : name), draw(styled));
    return files.write(warnings);
  }

  private Plot plot(Plot plot) {
    if (plot instanceof Plot.Lines lines) {
      List<Plot.Dot> dots =
          lines.series().stream().flatMap(series -> series.dots().stream()).toList();
      checkPositive(x, "--log-x", dots.stream().map(Plot.Dot::x));
      checkPositive(y, "--log-y", dots.stream().map(dot -> dot.y().low()));
      return new Plot.Lines(
          x.applyTo(lines.x()), y.applyTo(lines.y()), lines.series(), lines.events());
    }
    if (x.isLogarithmic || y.isLogarithmic) {
      throw new BadInput(
          "--x holds names, so the chart has bars, which start at zero: leave out --log-x and --log-y");
    }
    return plot;
  }

  private static void checkPositive(AxisLook axis, String option, Stream<Double> values) {
    if (axis.isLogarithmic && values.anyMatch(value -> value <= 0)) {
      throw new BadInput(
          option
              + " can't show zero or less: leave it out, or drop those rows with --where 'COLUMN>0'");
    }
  }

  private Picture draw(Chart chart) {
    if (size.isEmpty()) {
      return chart.draw();
    }
    Matcher pixels = SIZE.matcher(size);
    int width = pixels.matches() ? Integer.parseInt(pixels.group(1)) : 0;
    int height = pixels.matches() ? Integer.parseInt(pixels.group(2)) : 0;
    if (width < 400 || height < 300 || Math.max(width, height) > 8000) {
      throw new BadInput(
          "--size '" + size + "' won't do: give pixels like 1280x720, from 400x300 to 8000x8000");
    }
    return chart.draw(width, height);
  }
}
