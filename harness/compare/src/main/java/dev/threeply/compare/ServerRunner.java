package dev.threeply.compare;

import dev.threeply.compare.measure.GeneratorPlacement;
import dev.threeply.compare.measure.LevelMeasurement;
import dev.threeply.compare.measure.LevelResult;
import dev.threeply.compare.measure.RepeatAllowance;
import dev.threeply.compare.measure.ServerUnderTest;
import dev.threeply.compare.measure.WrongAnswer;
import dev.threeply.compare.schedule.ServerRun;
import dev.threeply.compare.schedule.Step;
import dev.threeply.compare.schedule.TimeEstimate;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.hosting.Host;
import dev.threeply.hosting.RunningServer;
import dev.threeply.hosting.ServerFailed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Starts each server, measures its steps, and saves a row for each step whatever happens. */
record ServerRunner(
    Host host,
    GeneratorPlacement generator,
    RepeatAllowance allowance,
    RowLabels labels,
    RunResults results,
    Progress progress) {

  private static final int MOST_ATTEMPTS = 3;

  /**
   * A step's rows, with its own total last, and what the server had printed if they show errors.
   */
  private record StepResult(List<LevelResult> levels, Optional<String> log) {}

  void measure(ServerRun serverRun) throws IOException, InterruptedException {
    var skipReasons = new SkipReasons(host.machine());
    Map<Step, String> skipped = new LinkedHashMap<>();
    for (Step step : serverRun.steps()) {
      skipReasons.of(serverRun.launch(), step).ifPresent(reason -> skipped.put(step, reason));
    }
    ServerRun possible = serverRun.only(step -> !skipped.containsKey(step));
    if (possible.steps().isEmpty() && serverRun.trial() > 1) {
      return;
    }
    String about = serverRun.launch().server().description();
    progress.say(serverRun + (about.isEmpty() ? "" : " (" + about + ")"));
    try (var server = new ServerUnderTest(host, serverRun, generator)) {
      var measurement =
          new LevelMeasurement(server, generator, allowance, labels.run().options().isQuick());
      for (Step step : possible.steps()) {
        StepResult result = measureAwake(measurement, server, step, labels.of(serverRun, step));
        boolean first = step.equals(possible.steps().getFirst());
        progress.advance(
            (first ? TimeEstimate.toStart(possible) : 0) + TimeEstimate.of(possible, step));
        save(serverRun, step, server, result);
      }
      for (var skip : skipped.entrySet()) {
        Row row = labels.of(serverRun, skip.getKey()).flagged(Flag.SKIPPED);
        save(serverRun, skip.getKey(), server, unmeasured(row, skip.getValue(), Optional.empty()));
      }
    }
  }

  /** While this process is suspended, requests time out through no fault of the server's. */
  private StepResult measureAwake(
      LevelMeasurement measurement, ServerUnderTest server, Step step, Row row)
      throws IOException, InterruptedException {
    for (int attempt = 1; ; attempt++) {
      int suspensions = generator.pauses().suspensions();
      StepResult result = attempt(measurement, server, step, row);
      if (generator.pauses().suspensions() == suspensions) {
        return result;
      }
      if (attempt == MOST_ATTEMPTS) {
        return new StepResult(
            result.levels().stream().map(l -> l.withTotal(t -> t.flagged(Flag.NOISY))).toList(),
            result.log());
      }
      progress.say("  the generator was suspended, so this level is measured again");
      server.close();
    }
  }

  private StepResult attempt(
      LevelMeasurement measurement, ServerUnderTest server, Step step, Row row)
      throws IOException, InterruptedException {
    try {
      try {
        List<String> logs = new ArrayList<>();
        List<LevelResult> levels = measurement.measure(step, row, logs::add);
        boolean errors = levels.stream().anyMatch(level -> level.total().has(Flag.ERRORS));
        server.running().filter(_ -> errors).map(RunningServer::log).ifPresent(logs::add);
        return new StepResult(levels, logs.stream().reduce((one, next) -> one + "\n" + next));
      } catch (WrongAnswer e) {
        // A server that has died gives wrong answers too. Sampling it throws if it has.
        RunningServer running = server.running().orElseThrow();
        running.sample();
        Row wrong = row.flagged(Flag.SKIPPED).flagged(Flag.ERRORS);
        return unmeasured(wrong, String.valueOf(e.getMessage()), Optional.of(running.log()));
      }
    } catch (ServerFailed e) {
      return failed(server, row, e);
    }
  }

  /** A server that never started leaves its step skipped, so that --resume tries it again. */
  private StepResult failed(ServerUnderTest server, Row row, ServerFailed failure)
      throws InterruptedException {
    if (Thread.interrupted() || !host.isOpen()) {
      throw new InterruptedException(failure.getMessage());
    }
    Row failed = server.running().isEmpty() ? row.flagged(Flag.SKIPPED) : row;
    server.close();
    return unmeasured(
        failed.flagged(Flag.SERVER_FAILED),
        String.valueOf(failure.getMessage()),
        Optional.of(failure.log()));
  }

  private static StepResult unmeasured(Row row, String reason, Optional<String> log) {
    return new StepResult(List.of(LevelResult.of(row.with(Column.NOTE, reason))), log);
  }

  private void save(ServerRun serverRun, Step step, ServerUnderTest server, StepResult result)
      throws IOException {
    for (LevelResult level : result.levels()) {
      for (Row row : level.rows()) {
        results.add(server.withSettings(row));
      }
    }
    progress.measured(step, result.levels().getLast().total());
    if (result.log().isPresent()) {
      Path file = labels.run().saveLog(serverRun, step, result.log().get());
      progress.say("  the server's log is in " + file);
    }
  }
}
