package dev.threeply.cli;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.ResultsWriter;
import dev.threeply.formats.results.Row;
import dev.threeply.formats.results.Secrets;
import dev.threeply.generator.LoadRun;
import dev.threeply.generator.SingleWindowRun;
import dev.threeply.generator.accounting.RunResult;
import dev.threeply.generator.accounting.Threshold;
import dev.threeply.generator.accounting.WindowLimit;
import dev.threeply.generator.output.CsvReport;
import dev.threeply.generator.output.HistogramFiles;
import dev.threeply.generator.output.JsonReport;
import dev.threeply.generator.output.TextReport;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.warmup.SelfWarmUp;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "load",
    description = "Puts load on an HTTP/1.x server, and accounts for every request.",
    footer = {
      "",
      "Examples:",
      "  threeply load localhost:8080/hello -c 100 -d 10s",
      "  threeply load localhost:8080/hello --rate 1000 --expect 'p99<50ms'"
    },
    sortOptions = false,
    abbreviateSynopsis = true,
    versionProvider = Main.Version.class,
    mixinStandardHelpOptions = true)
final class LoadCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private LoadShape shape;
  @Mixin private LoadRequests requests;

  @Option(
      names = "--warmup",
      paramLabel = "TIME",
      description = "Send the load for so long before measuring. Default: 0s.")
  private Duration warmup = Duration.ZERO;

  @Option(
      names = "--expect",
      paramLabel = "THRESHOLD",
      description = "Exit 1 unless it holds: 'p99<50ms', 'rps>1000', 'errors<1%%'. Repeatable.")
  private List<String> expectations = new ArrayList<>();

  @Option(
      names = "--pid",
      paramLabel = "PID",
      description = "Sample this local server's memory, CPU and threads.")
  private @Nullable Long pid;

  @Option(names = "--json", description = "Print one JSON object in place of the report.")
  private boolean json;

  @Option(names = "--csv", paramLabel = "FILE", description = "Add rows to a results file.")
  private @Nullable Path csv;

  @Option(
      names = "--label",
      paramLabel = "NAME",
      description = "The server's name in those rows. Default: its address.")
  private @Nullable String label;

  @Option(names = "--hgrm", paramLabel = "FILE", description = "Write the latency percentiles.")
  private @Nullable Path hgrm;

  @Option(names = "--hlog", paramLabel = "FILE", description = "Write a histogram for each second.")
  private @Nullable Path hlog;

  @Option(
      names = {"-q", "--quiet"},
      description = "Show no progress.")
  private boolean quiet;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Plan plan = plan();
    List<Threshold> thresholds = expectations.stream().map(Threshold::parse).toList();
    OptionalLong server = pid == null ? OptionalLong.empty() : OptionalLong.of(pid);
    SingleWindowRun measurement = new SingleWindowRun(warmup, shape.limit(), server);
    reserveFiles();
    Consumer<String> progress = quiet ? _ -> {} : spec.commandLine().getErr()::println;
    SelfWarmUp.run(plan, shape.limit(), LoadCommand::practise, progress);
    try (LoadRun run = LoadRun.open(plan);
        LoadInterruption _ = new LoadInterruption(run)) {
      RunResult result = measurement.measure(List.of(run), progress);
      print(result, thresholds);
      save(result);
      return result.passes(thresholds) ? 0 : 1;
    }
  }

  private static void practise(Plan plan, WindowLimit limit)
      throws IOException, InterruptedException {
    try (LoadRun run = LoadRun.open(plan)) {
      new SingleWindowRun(Duration.ZERO, limit, OptionalLong.empty())
          .measure(List.of(run), _ -> {});
    }
  }

  private Plan plan() {
    Plan plan = shape.plan(requests.targets());
    return csv == null && hlog == null ? plan.with(Plan.Option.NO_TIME_SERIES) : plan;
  }

  private void reserveFiles() throws IOException {
    if (csv != null) {
      ResultsWriter.append(csv).close();
    }
    LoadOutputFile.reserve(LoadOutputFile.fresh(hgrm), LoadOutputFile.fresh(hlog));
  }

  private void print(RunResult result, List<Threshold> thresholds) {
    PrintWriter out = spec.commandLine().getOut();
    out.print(json ? JsonReport.of(result, thresholds) : TextReport.of(result, thresholds));
    out.flush();
    PrintWriter err = spec.commandLine().getErr();
    result
        .warnings()
        .forEach(warning -> err.println(warning.flag().label() + ": " + warning.text()));
    err.flush();
  }

  private void save(RunResult result) throws IOException {
    LoadOutputFile.fresh(hgrm).write(out -> HistogramFiles.writeDistribution(result, out));
    LoadOutputFile.fresh(hlog).write(out -> HistogramFiles.writeLog(result, out));
    if (csv != null) {
      String address = result.summary().plan().origin().toString();
      Row common =
          Row.EMPTY
              .with(Column.ENGINE, label == null ? address : label)
              .with(Column.VERSION, String.join(" ", spec.version()).replace("threeply ", ""))
              .with(Column.COMMAND, commandLine());
      try (ResultsWriter writer = ResultsWriter.append(csv)) {
        for (Row row : CsvReport.rows(result, common)) {
          writer.write(row);
        }
      }
    }
  }

  /** Without the body, in which no rule could find every secret. */
  private String commandLine() {
    List<String> words = new ArrayList<>(List.of("threeply"));
    words.addAll(spec.root().commandLine().getParseResult().originalArgs());
    requests
        .bodyText()
        .ifPresent(
            body -> {
              Collections.replaceAll(words, body, "***");
              Collections.replaceAll(words, "--body=" + body, "--body=***");
            });
    return Secrets.command(words);
  }
}
