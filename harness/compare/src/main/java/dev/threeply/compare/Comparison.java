package dev.threeply.compare;

import dev.threeply.compare.scenario.Catalog;
import dev.threeply.compare.scenario.Scenario;
import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.formats.results.Secrets;
import dev.threeply.hosting.Host;
import dev.threeply.hosting.HostMachine;
import dev.threeply.hosting.LaunchRequest;
import dev.threeply.hosting.RemoteAccess;
import dev.threeply.hosting.RunningServer;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A whole run: every scenario in turn, a verdict after each, and the report at the end. */
public final class Comparison {
  /** Repeats may lengthen a run by this share, so that a noisy machine still finishes. */
  private static final double REPEAT_SHARE = 0.1;

  /** Settings that only a real start can prove right. */
  private static final Set<String> RISKY = Set.of("handler", "handler-class", "jdbc-url");

  /** How a run ended. */
  public enum Ending {
    DONE,
    /** A server failed, or gave errors that its scenario didn't set out to provoke. */
    FAILURES,
    INTERRUPTED
  }

  /**
   * Where a run's words go.
   *
   * @param results tables, verdicts and the paths written
   * @param progress everything else
   */
  public record Output(Consumer<String> results, Consumer<String> progress) {}

  private final RunFolder run;
  private final Optional<RemoteAccess> remote;
  private final Output output;

  public Comparison(RunFolder run, Optional<RemoteAccess> remote, Output output) {
    this.run = run;
    this.remote = remote;
    this.output = output;
  }

  /** An interrupt of this thread stops it, with every row saved and every server gone. */
  public Ending run() throws IOException {
    List<Scenario> scenarios = Catalog.find(run.options().scenarios(), run.options().length());
    List<Row> rows;
    boolean failures;
    try (Host host = remote.map(Host::via).orElseGet(Host::local)) {
      var schedule = new Schedule(run.options(), host::contestant);
      List<List<ServerRun>> serverRuns = scenarios.stream().map(schedule::of).toList();
      List<ServerRun> all = serverRuns.stream().flatMap(List::stream).toList();
      tryOut(host, all);
      run.saveOptions();
      var labels = new RowLabels(run, host.machine(), remote);
      try (var results = new RunResults(run.results());
          var generator = new GeneratorPlacement(remote)) {
        checkSameMachine(results, host.machine());
        all.forEach(
            serverRun ->
                serverRun
                    .steps()
                    .forEach(step -> results.checkSameLoad(labels.of(serverRun, step))));
        measure(host, generator, serverRuns, labels, results);
        if (remote.isEmpty()
            && run.options().scenarios().stream().anyMatch("peers"::equalsIgnoreCase)) {
          new GeneratorComparison(labels, results, output.progress()).run(host, generator);
        }
        rows = results.all();
        failures = all.stream().anyMatch(serverRun -> hasFailed(serverRun, labels, results));
      }
    } catch (InterruptedException e) {
      return stopped(e);
    }
    Report report = Report.of(rows);
    report.targets().ifPresent(output.results());
    output.results().accept(run.results().toString());
    for (Path written : report.writeTo(run.path(), output.progress())) {
      if (run.path().equals(written.getParent())) {
        output.results().accept(written.toString());
      }
    }
    return failures ? Ending.FAILURES : Ending.DONE;
  }

  /** Starts once each server that could hold a user's mistake, before anything is measured. */
  private static void tryOut(Host host, List<ServerRun> serverRuns) throws InterruptedException {
    Set<List<Object>> tried = new HashSet<>();
    for (ServerRun serverRun : serverRuns) {
      LaunchRequest launch = serverRun.launch();
      boolean risky =
          !launch.jvmOptions().isEmpty()
              || !Collections.disjoint(RISKY, launch.settings().keySet());
      if (risky
          && launch.contestant().isEngine()
          && tried.add(List.of(launch.settings(), launch.jvmOptions()))) {
        tryOut(host, serverRun);
      }
    }
  }

  private static void tryOut(Host host, ServerRun serverRun) throws InterruptedException {
    String where = serverRun.scenario().source() + ": server: expected one that starts, but ";
    try {
      host.launch(serverRun.launch()).close();
    } catch (ServerFailed e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      String log = e.log().lines().count() > 1 ? "\n" + e.log().strip() : "";
      throw new BadInput(Secrets.redact(where + e.getMessage() + log), e);
    } catch (BadInput e) {
      throw new BadInput(Secrets.redact(where + e.getMessage()), e);
    }
  }

  private void checkSameMachine(RunResults results, HostMachine machine) {
    String now = Row.EMPTY.with(Column.MACHINE, machine.description()).text(Column.MACHINE);
    if (results.all().stream().anyMatch(row -> !row.text(Column.MACHINE).equals(now))) {
      throw new BadInput(
          run.path() + " was measured on another machine: resume there, or repeat --server-via");
    }
  }

  private void measure(
      Host host,
      GeneratorPlacement generator,
      List<List<ServerRun>> byScenario,
      RowLabels labels,
      RunResults results)
      throws IOException, InterruptedException {
    UnaryOperator<ServerRun> left =
        serverRun -> only(serverRun, step -> !results.isDone(labels.of(serverRun, step)));
    var skipReasons = new SkipReasons(host.machine());
    double planned =
        byScenario.stream()
            .flatMap(List::stream)
            .map(left)
            .map(
                serverRun ->
                    only(serverRun, step -> skipReasons.of(serverRun.launch(), step).isEmpty()))
            .mapToDouble(TimeEstimate::seconds)
            .sum();
    output
        .progress()
        .accept(
            "About %s. Rows are saved in %s".formatted(Progress.roughly(planned), run.results()));
    if (planned > 0) {
      warmGenerator(host);
    }
    var progress = new Progress(planned, System::nanoTime, output.progress());
    var runner =
        new ServerRunner(
            host, generator, new ServerRunner.Desk(labels, results, repeats(planned), progress));
    for (List<ServerRun> serverRuns : byScenario) {
      for (ServerRun serverRun :
          serverRuns.stream().map(left).filter(v -> !v.steps().isEmpty()).toList()) {
        runner.measure(serverRun);
      }
      output.results().accept(Report.of(results.of(serverRuns.getFirst().scenario())).text());
    }
  }

  private static ServerRun only(ServerRun serverRun, Predicate<Step> wanted) {
    return serverRun.withSteps(serverRun.steps().stream().filter(wanted).toList());
  }

  private Repeats repeats(double planned) {
    var allowance = Duration.ofMillis(Math.round(1e3 * REPEAT_SHARE * planned));
    return new Repeats(run.options().isQuick() ? 1 : 2, allowance, System::nanoTime);
  }

  private void warmGenerator(Host host) throws IOException, InterruptedException {
    output.progress().accept("Warming up the load generator");
    try (RunningServer server =
        host.launch(LaunchRequest.of(host.contestant("event-loop")).build())) {
      GeneratorPlacement.warmUp(server);
    } catch (ServerFailed e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw new BadInput("no server starts: " + e.getMessage(), e);
    }
  }

  private static boolean hasFailed(ServerRun serverRun, RowLabels labels, RunResults results) {
    return serverRun.steps().stream()
        .anyMatch(
            step ->
                results
                    .total(labels.of(serverRun, step))
                    .filter(row -> row.has(Flag.ERRORS) || row.has(Flag.SERVER_FAILED))
                    .filter(row -> row.has(Flag.SKIPPED) || !step.expectsErrors())
                    .isPresent());
  }

  private Ending stopped(InterruptedException cause) {
    String why =
        cause.getMessage() == null || cause.getMessage().contains("interrupted")
            ? "Stopped."
            : "Stopped: " + cause.getMessage() + ".";
    output.progress().accept(why);
    if (Files.exists(run.results())) {
      String folder = run.path().toString();
      String resume = Secrets.command(List.of("threeply", "compare", "--resume", "--out", folder));
      String plot = Secrets.command(List.of("threeply", "plot", run.results().toString()));
      output.progress().accept("Finish the run:   " + resume);
      output.progress().accept("Draw what is there: " + plot);
    }
    return Ending.INTERRUPTED;
  }
}
