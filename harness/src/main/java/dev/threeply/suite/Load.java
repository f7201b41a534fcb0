package dev.threeply.suite;

import dev.threeply.load.Counters;
import dev.threeply.load.Plan;
import dev.threeply.load.Run;
import dev.threeply.load.Summary;
import dev.threeply.load.Window;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Traffic that is on: a level's own run, and any beside it. */
final class Load implements AutoCloseable {
  private final List<Run> runs = new ArrayList<>();

  /** Opens every connection before any of them sends. */
  static Load start(List<Plan> plans) throws IOException, InterruptedException {
    var load = new Load();
    try {
      for (Plan plan : plans) {
        load.runs.add(Run.open(plan));
        load.runs.getLast().awaitConnections();
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      load.close();
      throw e;
    }
    load.runs.forEach(Run::begin);
    return load;
  }

  /** The level's own requests that have ended so far, well or not. */
  long ended() {
    Counters counters = runs.getFirst().counters();
    return counters.ok() + counters.errors() + counters.timeouts();
  }

  Windows window(Duration length) {
    return new Windows(runs.stream().map(run -> run.window(length)).toList());
  }

  @Override
  public void close() {
    runs.forEach(Run::close);
  }

  /** The same stretch of time in every run. */
  record Windows(List<Window> each) {
    void awaitEnd() throws InterruptedException {
      for (Window window : each) {
        window.awaitEnd();
      }
    }

    Summaries summaries() throws InterruptedException {
      List<Summary> summaries = new ArrayList<>();
      for (Window window : each) {
        summaries.add(window.summary());
      }
      return new Summaries(summaries);
    }
  }
}
