package dev.threeply.compare;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.hosting.Host;
import dev.threeply.hosting.RunningServer;
import dev.threeply.hosting.ServerFailed;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Pays serverRuns: starts each server, measures its steps, and leaves a row whatever happens. */
final class ServerRunner {
  /** What all the serverRuns of a run share. */
  record Desk(RowLabels labels, RunResults results, Repeats repeats, Progress progress) {}

  private final Host host;
  private final GeneratorPlacement generator;
  private final Desk desk;
  private @Nullable LevelMeasurement measurement;

  /** The running server's settings, kept for the rows after it has failed. */
  private UnaryOperator<Row> served = row -> row;

  ServerRunner(Host host, GeneratorPlacement generator, Desk desk) {
    this.host = host;
    this.generator = generator;
    this.desk = desk;
  }

  void measure(ServerRun serverRun) throws IOException, InterruptedException {
    var skipReasons = new SkipReasons(host.machine());
    Map<Step, String> skipped = new LinkedHashMap<>();
    serverRun
        .steps()
        .forEach(s -> skipReasons.of(serverRun.launch(), s).ifPresent(r -> skipped.put(s, r)));
    ServerRun possible =
        serverRun.withSteps(
            serverRun.steps().stream().filter(s -> !skipped.containsKey(s)).toList());
    if (possible.steps().isEmpty() && serverRun.trial() > 1) {
      return;
    }
    String about = serverRun.launch().contestant().description();
    desk.progress().say(serverRun + (about.isEmpty() ? "" : " (" + about + ")"));
    served = row -> row;
    try {
      measureAll(possible);
    } finally {
      dropServer();
    }
    for (var skip : skipped.entrySet()) {
      Row row = served.apply(desk.labels().of(serverRun, skip.getKey())).flagged(Flag.SKIPPED);
      save(skip.getKey(), LevelResult.of(row.with(Column.NOTE, skip.getValue())));
    }
  }

  private void measureAll(ServerRun serverRun) throws IOException, InterruptedException {
    for (Step step : serverRun.steps()) {
      LevelResult measured = measure(serverRun, step);
      double starting =
          step.equals(serverRun.steps().getFirst()) ? TimeEstimate.toStart(serverRun) : 0;
      desk.progress().advance(starting + TimeEstimate.of(serverRun, step));
      save(step, measured);
    }
  }

  private LevelResult measure(ServerRun serverRun, Step step)
      throws IOException, InterruptedException {
    Row labels = desk.labels().of(serverRun, step);
    try {
      return attempt(serverRun, step, labels);
    } catch (InterruptedException e) {
      desk.results().add(served.apply(labels).flagged(Flag.INTERRUPTED));
      throw e;
    }
  }

  private LevelResult attempt(ServerRun serverRun, Step step, Row labels)
      throws IOException, InterruptedException {
    try {
      LevelMeasurement ready = measurement == null ? startServer(serverRun) : measurement;
      try {
        return ready.measure(step, served.apply(labels), desk.repeats(), desk.results());
      } catch (WrongAnswer e) {
        // A server that has died gives wrong answers too, and this finds out.
        ready.server().sample();
        Row row = served.apply(labels).flagged(Flag.SKIPPED).flagged(Flag.ERRORS);
        return withLog(serverRun, row, String.valueOf(e.getMessage()), ready.server().log());
      }
    } catch (ServerFailed e) {
      return failed(serverRun, served.apply(labels), e);
    }
  }

  private LevelMeasurement startServer(ServerRun serverRun) throws ServerFailed {
    generator.moveOffServerCores(host.machine().placement(serverRun.launch().serverCores()));
    RunningServer server = host.launch(serverRun.launch());
    served = row -> RowLabels.served(row, serverRun, server);
    measurement = new LevelMeasurement(serverRun.launch(), server, generator);
    return measurement;
  }

  /** The next step gets a fresh server. One that never started leaves its step still to do. */
  private LevelResult failed(ServerRun serverRun, Row labels, ServerFailed failure)
      throws IOException, InterruptedException {
    if (Thread.interrupted() || !host.isOpen()) {
      throw new InterruptedException(failure.getMessage());
    }
    Row row =
        (measurement == null ? labels.flagged(Flag.SKIPPED) : labels).flagged(Flag.SERVER_FAILED);
    dropServer();
    return withLog(serverRun, row, String.valueOf(failure.getMessage()), failure.log());
  }

  private LevelResult withLog(ServerRun serverRun, Row row, String cause, String log)
      throws IOException {
    if (!log.isBlank()) {
      desk.progress()
          .say("  the server's log is in " + desk.labels().run().saveLog(serverRun, log));
    }
    return LevelResult.of(row.with(Column.NOTE, cause));
  }

  private void save(Step step, LevelResult measured) throws IOException {
    desk.results().add(measured);
    desk.progress().measured(step, measured.total());
  }

  private void dropServer() {
    if (measurement != null) {
      measurement.close();
      measurement = null;
    }
  }
}
