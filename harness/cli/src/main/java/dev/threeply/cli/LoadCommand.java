package dev.threeply.cli;

import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.formats.results.Secrets;
import dev.threeply.generator.LoadRun;
import dev.threeply.generator.SingleWindowRun;
import dev.threeply.generator.accounting.RunResult;
import dev.threeply.generator.accounting.Threshold;
import dev.threeply.generator.accounting.WindowLimit;
import dev.threeply.generator.output.ReportLines;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.steps.RateStep;
import dev.threeply.generator.steps.StepsResult;
import dev.threeply.generator.warmup.SelfWarmUp;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
      "  threeply load localhost:8080/hello --rate 1000 --expect 'p99<50ms'",
      "  threeply load localhost:8080/hello --rate 100..2000 --report ramp.html",
      "  threeply load localhost:8080/hello --search 'p99<50ms'",
      "  threeply load 'localhost:8080/user?id={id}' --data users.csv",
      "  threeply load shop.toml --target localhost:8080"
    },
    sortOptions = false,
    abbreviateSynopsis = true,
    preprocessor = LoadOtherSpellings.class,
    versionProvider = Main.Version.class,
    mixinStandardHelpOptions = true)
final class LoadCommand implements Callable<Integer> {
  /** A warm-up on the target that is this long warms the generator too. */
  private static final Duration WARMS_THE_GENERATOR = Duration.ofSeconds(3);

  @Spec private CommandSpec spec;
  @Mixin private LoadShape shape;
  @Mixin private LoadRequests requests;

  @Option(
      names = "--warmup",
      paramLabel = "TIME",
      converter = LoadShape.TimeOrSeconds.class,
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

  @Mixin private LoadOutputs outputs;

  @Option(
      names = {"-q", "--quiet"},
      description = "Show no progress.")
  private boolean quiet;

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Threshold> thresholds =
        Stream.concat(shape.goal().stream(), expectations.stream().map(Threshold::parse)).toList();

    SingleWindowRun measurement = new SingleWindowRun(warmup, shape.limit(), server());
    List<Plan> plans = shape.plans(requests.traffic()).stream().map(outputs::adapt).toList();
    for (Plan plan : plans) {
      LoadRun.checkFeasible(plan);
    }
    outputs.reserve();
    if (warmup.compareTo(WARMS_THE_GENERATOR) < 0) {
      SelfWarmUp.run(plans, shape.wholeLimit(), LoadCommand::practise, this::progress);
    }
    try (LoadInterruption interruption = new LoadInterruption()) {
      if (!shape.hasSteps()) {
        RunResult result = measure(plans, measurement, interruption);
        outputs.report(result, thresholds, labels());
        return result.passes(thresholds) ? 0 : 1;
      }
      StepsResult result = measureSteps(plans, measurement, thresholds, interruption);
      outputs.report(result, thresholds, labels());
      boolean passed =
          result.isSearch()
              ? result.capacity().isPresent()
              : result.steps().stream().allMatch(step -> step.result().passes(thresholds));
      return passed ? 0 : 1;
    }
  }

  private OptionalLong server() {
    if (pid != null && (pid < 1 || ProcessHandle.of(pid).isEmpty())) {
      throw new BadInput("there is no process " + pid + ": give the server's own id");
    }
    return pid == null ? OptionalLong.empty() : OptionalLong.of(pid);
  }

  /** Each step is a run of its own, so that none inherits the backlog of the one before. */
  private StepsResult measureSteps(
      List<Plan> plans,
      SingleWindowRun first,
      List<Threshold> thresholds,
      LoadInterruption interruption)
      throws IOException, InterruptedException {
    SingleWindowRun later = first.withoutWarmUp();
    List<RateStep> steps = new ArrayList<>();
    OptionalDouble next = shape.nextRate(steps);
    do {
      double rate = next.orElseThrow();
      progress("Step %d: %s a second".formatted(steps.size() + 1, ReportLines.rate(rate)));
      List<Plan> atRate = new ArrayList<>(plans);
      atRate.set(0, plans.getFirst().withPace(shape.paceAt(rate)));
      steps.add(
          RateStep.of(
              rate, measure(atRate, steps.isEmpty() ? first : later, interruption), thresholds));
      next = shape.nextRate(steps);
    } while (next.isPresent() && !interruption.hasHappened());
    return new StepsResult(steps, shape.goal());
  }

  private RunResult measure(
      List<Plan> plans, SingleWindowRun measurement, LoadInterruption interruption)
      throws IOException, InterruptedException {
    List<LoadRun> runs = new ArrayList<>();
    try {
      for (Plan plan : plans) {
        runs.add(LoadRun.open(plan));
      }
      interruption.watch(runs);
      return measurement.measure(runs, this::progress);
    } finally {
      runs.forEach(LoadRun::close);
    }
  }

  private static void practise(Plan plan, WindowLimit limit)
      throws IOException, InterruptedException {
    try (LoadRun run = LoadRun.open(plan)) {
      new SingleWindowRun(Duration.ZERO, limit, OptionalLong.empty())
          .measure(List.of(run), _ -> {});
    }
  }

  private void progress(String line) {
    if (!quiet) {
      spec.commandLine().getErr().println(line);
    }
  }

  /** What every row says of the command. It leaves out the body, which may hold any secret. */
  private Row labels() {
    List<String> words = new ArrayList<>(List.of("threeply"));
    words.addAll(spec.root().commandLine().getParseResult().originalArgs());
    requests
        .bodyText()
        .ifPresent(
            body -> {
              Collections.replaceAll(words, body, "***");
              Collections.replaceAll(words, "--body=" + body, "--body=***");
            });
    return Row.EMPTY
        .with(Column.VERSION, String.join(" ", spec.version()).replace("threeply ", ""))
        .with(Column.COMMAND, Secrets.command(words));
  }
}
