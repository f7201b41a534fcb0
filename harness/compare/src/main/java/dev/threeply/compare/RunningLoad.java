package dev.threeply.compare;

import dev.threeply.generator.LoadRun;
import dev.threeply.generator.accounting.Window;
import dev.threeply.generator.accounting.WindowSummary;
import dev.threeply.generator.plan.Plan;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Traffic that is on: a level's own runs, and any beside them. */
final class RunningLoad implements AutoCloseable {
  private final List<LoadRun> own = new ArrayList<>();
  private final List<LoadRun> beside = new ArrayList<>();

  /** Opens every connection before any of them sends. */
  static RunningLoad start(LevelClients levelClients) throws IOException, InterruptedException {
    var load = new RunningLoad();
    try {
      open(levelClients.groups(), load.own);
      open(levelClients.beside(), load.beside);
      awaitAccepted(levelClients);
      load.beside.forEach(LoadRun::begin);
      for (LoadRun group : load.own) {
        group.begin();
        Thread.sleep(levelClients.gap());
      }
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
  private static void awaitAccepted(LevelClients levelClients)
      throws IOException, InterruptedException {
    if (levelClients.last().isPresent()) {
      LoadRun.batch(levelClients.last().get(), 1);
    }
  }

  private static void open(List<Plan> plans, List<LoadRun> runs)
      throws IOException, InterruptedException {
    for (Plan plan : plans) {
      runs.add(LoadRun.open(plan));
      runs.getLast().awaitConnections();
    }
  }

  /** The level's own requests that have ended so far, well or not. */
  long ended() {
    return own.stream()
        .map(LoadRun::counters)
        .mapToLong(c -> c.ok() + c.errors() + c.timeouts())
        .sum();
  }

  Windows window(Duration length) {
    return new Windows(
        own.stream().map(run -> run.window(length)).toList(),
        beside.stream().map(run -> run.window(length)).toList());
  }

  @Override
  public void close() {
    own.forEach(LoadRun::close);
    beside.forEach(LoadRun::close);
  }

  /** The same stretch of time in every run. */
  record Windows(List<Window> own, List<Window> beside) {
    void awaitEnd() throws InterruptedException {
      for (Window window : Stream.concat(own.stream(), beside.stream()).toList()) {
        window.awaitEnd();
      }
    }

    Duration polled() {
      return own.stream().map(Window::polled).reduce(Duration.ZERO, Duration::plus);
    }

    LevelSummaries summaries() throws InterruptedException {
      return new LevelSummaries(summaries(own), summaries(beside));
    }

    private static List<WindowSummary> summaries(List<Window> windows) throws InterruptedException {
      List<WindowSummary> summaries = new ArrayList<>();
      for (Window window : windows) {
        summaries.add(window.summary());
      }
      return summaries;
    }
  }
}
