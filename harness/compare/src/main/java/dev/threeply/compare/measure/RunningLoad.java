package dev.threeply.compare.measure;

import dev.threeply.generator.LoadRun;
import dev.threeply.generator.accounting.RunCounters;
import dev.threeply.generator.accounting.Window;
import dev.threeply.generator.accounting.WindowSummary;
import dev.threeply.generator.plan.Plan;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Traffic that is on: a level's own run, followed by one for each route beside it. */
final class RunningLoad implements AutoCloseable {
  private final List<LoadRun> runs = new ArrayList<>();

  /** Opens every connection before any of them sends. */
  static RunningLoad start(LevelClients clients) throws IOException, InterruptedException {
    var load = new RunningLoad();
    try {
      for (Plan plan :
          Stream.concat(Stream.of(clients.own()), clients.beside().stream()).toList()) {
        load.runs.add(LoadRun.open(plan));
        load.runs.getLast().awaitConnections();
      }
      awaitAccepted(clients);
      load.runs.getFirst().begin(clients.spread());
      load.runs.stream().skip(1).forEach(LoadRun::begin);
      return load;
    } catch (IOException | InterruptedException | RuntimeException e) {
      load.close();
      throw e;
    }
  }

  /**
   * A connection is open once the kernel has queued it, and under load an acceptor thread can
   * starve. The queue is in order, so when a last connection is answered, all have been accepted.
   */
  private static void awaitAccepted(LevelClients clients) throws IOException, InterruptedException {
    if (clients.last().isPresent()) {
      LoadRun.batch(clients.last().get(), 1);
    }
  }

  /** The level's own requests that have ended so far, well or not. */
  long ended() {
    RunCounters counters = runs.getFirst().counters();
    return counters.ok() + counters.errors() + counters.timeouts();
  }

  /** The good responses so far, in all its runs. */
  long answered() {
    return runs.stream().mapToLong(run -> run.counters().ok()).sum();
  }

  Windows window(Duration length) {
    return new Windows(runs.stream().map(run -> run.window(length)).toList());
  }

  /** Ends the slice that is open, if there is one, and opens the next. */
  Windows nextSlice() {
    return new Windows(runs.stream().map(LoadRun::nextSlice).toList());
  }

  void endSlices() {
    runs.forEach(LoadRun::endSlices);
  }

  @Override
  public void close() {
    runs.forEach(LoadRun::close);
  }

  /** The same stretch of time in every run. */
  record Windows(List<Window> ofEachRun) {
    void awaitEnd() throws InterruptedException {
      for (Window window : ofEachRun) {
        window.awaitEnd();
      }
    }

    Duration polled() {
      return ofEachRun.getFirst().polled();
    }

    LevelSummaries summaries() throws InterruptedException {
      List<WindowSummary> summaries = new ArrayList<>();
      for (Window window : ofEachRun) {
        summaries.add(window.summary());
      }
      return new LevelSummaries(summaries);
    }
  }
}
