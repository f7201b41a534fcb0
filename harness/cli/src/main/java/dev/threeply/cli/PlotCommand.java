package dev.threeply.cli;

import dev.threeply.report.Report;
import dev.threeply.report.charts.AbChart;
import dev.threeply.report.charts.ChartOptions;
import dev.threeply.report.charts.CustomChart;
import dev.threeply.report.model.CsvSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "plot",
    description =
        "Draws the charts and the report from results, or one chart of your own from any CSV.",
    footer = {
      "",
      "Examples:",
      "  threeply plot results.csv",
      "  threeply plot class/*.csv --out class/report",
      "  threeply plot results.csv --where scenario=c10k --y p99_ms --log-x --log-y"
    },
    sortOptions = false,
    mixinStandardHelpOptions = true)
final class PlotCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "CSV",
      description = "Results, files from ab -e, or any CSV with --x and --y.")
  private List<Path> files;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to write (default: beside one CSV, or ./plots for several).")
  private @Nullable Path out;

  @Mixin private CsvOptions csv;

  @ArgGroup(exclusive = false, heading = "Any of these draws one chart, in place of the report:%n")
  private @Nullable SingleChartOptions chart;

  static final class SingleChartOptions {
    @Option(
        names = "--x",
        paramLabel = "COLUMN",
        description = "Numbers give lines, names give bars (default: the load).")
    String x = "";

    @Option(
        names = "--y",
        paramLabel = "COLUMN",
        description = "What to draw (default: the first measure).")
    String y = "";

    @Option(
        names = "--series",
        paramLabel = "COLUMN",
        split = ",",
        description = "A line for each value (default: engine).")
    List<String> series = new ArrayList<>();

    @Option(names = "--title", paramLabel = "TEXT", description = "The chart's title.")
    String title = "";

    @Option(names = "--x-label", paramLabel = "TEXT", description = "The x axis's label.")
    String xLabel = "";

    @Option(names = "--y-label", paramLabel = "TEXT", description = "The y axis's label.")
    String yLabel = "";

    @Option(names = "--log-x", description = "A logarithmic x axis.")
    boolean logX;

    @Option(names = "--log-y", description = "A logarithmic y axis.")
    boolean logY;

    @Option(names = "--size", paramLabel = "WxH", description = "In pixels, such as 1280x720.")
    String size = "";

    @Option(
        names = "--name",
        paramLabel = "NAME",
        description = "The files' name (default: from the title).")
    String name = "";

    ChartOptions look() {
      return new ChartOptions(
          title,
          new ChartOptions.AxisLook(xLabel, logX),
          new ChartOptions.AxisLook(yLabel, logY),
          size,
          name);
    }
  }

  @Override
  public Integer call() throws IOException {
    List<CsvSource> sources = new ArrayList<>();
    for (Path file : new LinkedHashSet<>(files)) {
      sources.add(csv.read(file));
    }
    draw(sources).forEach(spec.commandLine().getOut()::println);
    return 0;
  }

  private List<Path> draw(List<CsvSource> sources) throws IOException {
    SingleChartOptions chosen = chart == null ? new SingleChartOptions() : chart;
    if (sources.stream().anyMatch(CsvSource::isFromAb)
        && chosen.x.isEmpty()
        && chosen.y.isEmpty()) {
      return chosen.look().write(AbChart.of(sources), folder(), this::warn);
    }
    if (chart == null) {
      return Report.of(CsvSource.rows(sources)).writeTo(folder(), this::warn);
    }
    CustomChart.Choice choice =
        new CustomChart.Choice(chosen.x, chosen.y, chosen.series, csv.filters());
    return chosen.look().write(CustomChart.of(sources, choice), folder(), this::warn);
  }

  private Path folder() {
    if (out != null) {
      return out;
    }
    return files.size() == 1 ? files.getFirst().resolveSibling("") : Path.of("plots");
  }

  private void warn(String warning) {
    spec.commandLine().getErr().println("threeply: " + warning);
  }
}
