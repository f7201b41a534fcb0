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

/** Pays visits: starts each server, measures its steps, and leaves a row whatever happens. */
final class ServerRunner {
  /** What all the visits of a run share. */
  record Desk(RowLabels labels, RunResults results, Repeats repeats, Progress progress) {}

  private final Host host;
  private final GeneratorPlacement seat;
  private final Desk desk;
  private @Nullable LevelMeasurement bench;

  /** The running server's settings, kept for the rows after it has failed. */
  private UnaryOperator<Row> served = row -> row;

  ServerRunner(Host host, GeneratorPlacement seat, Desk desk) {
    this.host = host;
    this.seat = seat;
    this.desk = desk;
  }

  void pay(ServerRun visit) throws IOException, InterruptedException {
    var obstacles = new SkipReasons(host.machine());
    Map<Step, String> skipped = new LinkedHashMap<>();
    visit.steps().forEach(s -> obstacles.of(visit.launch(), s).ifPresent(r -> skipped.put(s, r)));
    ServerRun possible =
        visit.withSteps(visit.steps().stream().filter(s -> !skipped.containsKey(s)).toList());
    if (possible.steps().isEmpty() && visit.trial() > 1) {
      return;
    }
    String about = visit.launch().contestant().description();
    desk.progress().say(visit + (about.isEmpty() ? "" : " (" + about + ")"));
    served = row -> row;
    try {
      measureAll(possible);
    } finally {
      dropServer();
    }
    for (var skip : skipped.entrySet()) {
      Row row = served.apply(desk.labels().of(visit, skip.getKey())).flagged(Flag.SKIPPED);
      save(skip.getKey(), LevelResult.of(row.with(Column.NOTE, skip.getValue())));
    }
  }

  private void measureAll(ServerRun visit) throws IOException, InterruptedException {
    for (Step step : visit.steps()) {
      LevelResult measured = measure(visit, step);
      double starting = step.equals(visit.steps().getFirst()) ? TimeEstimate.toStart(visit) : 0;
      desk.progress().advance(starting + TimeEstimate.of(visit, step));
      save(step, measured);
    }
  }

  private LevelResult measure(ServerRun visit, Step step) throws IOException, InterruptedException {
    Row labels = desk.labels().of(visit, step);
    try {
      return attempt(visit, step, labels);
    } catch (InterruptedException e) {
      desk.results().add(served.apply(labels).flagged(Flag.INTERRUPTED));
      throw e;
    }
  }

  private LevelResult attempt(ServerRun visit, Step step, Row labels)
      throws IOException, InterruptedException {
    try {
      LevelMeasurement ready = bench == null ? startServer(visit) : bench;
      try {
        return ready.measure(step, served.apply(labels), desk.repeats(), desk.results());
      } catch (WrongAnswer e) {
        // A server that has died gives wrong answers too, and this finds out.
        ready.server().sample();
        Row row = served.apply(labels).flagged(Flag.SKIPPED).flagged(Flag.ERRORS);
        return withLog(visit, row, String.valueOf(e.getMessage()), ready.server().log());
      }
    } catch (ServerFailed e) {
      return failed(visit, served.apply(labels), e);
    }
  }

  private LevelMeasurement startServer(ServerRun visit) throws ServerFailed {
    seat.makeRoomFor(host.machine().placement(visit.launch().serverCores()));
    RunningServer server = host.launch(visit.launch());
    served = row -> RowLabels.served(row, visit, server);
    bench = new LevelMeasurement(visit.launch(), server, seat);
    return bench;
  }

  /** The next step gets a fresh server. One that never started leaves its step still to do. */
  private LevelResult failed(ServerRun visit, Row labels, ServerFailed failure)
      throws IOException, InterruptedException {
    if (Thread.interrupted() || !host.isOpen()) {
      throw new InterruptedException(failure.getMessage());
    }
    Row row = (bench == null ? labels.flagged(Flag.SKIPPED) : labels).flagged(Flag.SERVER_FAILED);
    dropServer();
    return withLog(visit, row, String.valueOf(failure.getMessage()), failure.log());
  }

  private LevelResult withLog(ServerRun visit, Row row, String cause, String log)
      throws IOException {
    if (!log.isBlank()) {
      desk.progress().say("  the server's log is in " + desk.labels().run().saveLog(visit, log));
    }
    return LevelResult.of(row.with(Column.NOTE, cause));
  }

  private void save(Step step, LevelResult measured) throws IOException {
    desk.results().add(measured);
    desk.progress().measured(step, measured.total());
  }

  private void dropServer() {
    if (bench != null) {
      bench.close();
      bench = null;
    }
  }
}
