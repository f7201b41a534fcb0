package dev.threeply.report.charts;

import dev.threeply.formats.input.BadInput;
import dev.threeply.report.charts.drawing.Axis;
import dev.threeply.report.charts.drawing.Chart;
import dev.threeply.report.charts.drawing.Picture;
import dev.threeply.report.charts.drawing.Plot;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How the user wants a single chart to look. An empty text leaves the choice to the chart. */
public record ChartOptions(String title, AxisOptions x, AxisOptions y, String size) {
  private static final Pattern SIZE = Pattern.compile("(\\d{3,4})[xX](\\d{3,4})");

  public record AxisOptions(String label, boolean isLogarithmic) {
    Axis applyTo(Axis axis) {
      return new Axis(
          label.isEmpty() ? axis.label() : label,
          label.isEmpty() || axis.spacing() == Axis.Spacing.TIME ? axis.unit() : "",
          isLogarithmic ? Axis.Spacing.LOG : axis.spacing());
    }
  }

  public Picture draw(Chart chart) {
    Chart styled =
        new Chart(
            title.isEmpty() ? chart.title() : title,
            chart.subtitle(),
            chart.caption(),
            styled(chart.plot()));
    if (size.isEmpty()) {
      return styled.draw();
    }
    Matcher pixels = SIZE.matcher(size);
    int width = pixels.matches() ? Integer.parseInt(pixels.group(1)) : 0;
    int height = pixels.matches() ? Integer.parseInt(pixels.group(2)) : 0;
    if (width < 400 || height < 300 || Math.max(width, height) > 8000) {
      throw new BadInput(
          "--size '" + size + "' won't do: give pixels like 1280x720, from 400x300 to 8000x8000");
    }
    return styled.draw(width, height);
  }

  private Plot styled(Plot plot) {
    if (plot instanceof Plot.Lines lines) {
      List<Plot.Dot> dots =
          lines.series().stream().flatMap(series -> series.dots().stream()).toList();
      if (x.isLogarithmic
          && (lines.x().spacing() == Axis.Spacing.TIME
              || lines.x().spacing() == Axis.Spacing.PERCENTILE)) {
        throw new BadInput("an axis of times or percentiles has its own scale: leave out --log-x");
      }
      checkPositive(x, "--log-x", dots.stream().map(Plot.Dot::x));
      checkPositive(y, "--log-y", dots.stream().map(dot -> dot.y().low()));
      Plot.Lines styled =
          new Plot.Lines(
              x.applyTo(lines.x()), y.applyTo(lines.y()), lines.series(), lines.events());
      return x.isLogarithmic || y.isLogarithmic ? styled : SeriesBuilder.linesOrBars(styled);
    }
    if (x.isLogarithmic || y.isLogarithmic) {
      throw new BadInput("this chart has bars, which start at zero: leave out --log-x and --log-y");
    }
    return plot instanceof Plot.Bars bars && !y.label.isEmpty()
        ? new Plot.Bars(y.label, bars.unit(), bars.groups())
        : plot;
  }

  private static void checkPositive(AxisOptions axis, String option, Stream<Double> values) {
    if (axis.isLogarithmic && values.anyMatch(value -> value <= 0)) {
      throw new BadInput(
          option
              + " can't show zero or less: leave it out, or drop those rows with --where 'COLUMN>0'");
    }
  }
}
