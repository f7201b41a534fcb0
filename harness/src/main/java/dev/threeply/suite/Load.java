package dev.threeply.suite;

import dev.threeply.load.Plan;
import dev.threeply.load.Run;
import dev.threeply.load.Summary;
import dev.threeply.load.Window;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Traffic that is on: a level's own runs, and any beside them. */
final class Load implements AutoCloseable {
  private final List<Run> own = new ArrayList<>();
  private final List<Run> beside = new ArrayList<>();

  /** Opens every connection before any of them sends. */
  static Load start(Crowd crowd) throws IOException, InterruptedException {
    var load = new Load();
    try {
      open(crowd.groups(), load.own);
      open(crowd.beside(), load.beside);
      awaitAccepted(crowd);
      load.beside.forEach(Run::begin);
      for (Run group : load.own) {
        group.begin();
        Thread.sleep(crowd.gap());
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
  private static void awaitAccepted(Crowd crowd) throws IOException, InterruptedException {
    if (crowd.last().isPresent()) {
      Run.batch(crowd.last().get(), 1);
    }
  }

  private static void open(List<Plan> plans, List<Run> runs)
      throws IOException, InterruptedException {
    for (Plan plan : plans) {
      runs.add(Run.open(plan));
      runs.getLast().awaitConnections();
    }
  }

  /** The level's own requests that have ended so far, well or not. */
  long ended() {
    return own.stream().map(Run::counters).mapToLong(c -> c.ok() + c.errors() + c.timeouts()).sum();
  }

  Windows window(Duration length) {
    return new Windows(
        own.stream().map(run -> run.window(length)).toList(),
        beside.stream().map(run -> run.window(length)).toList());
  }

  @Override
  public void close() {
    own.forEach(Run::close);
    beside.forEach(Run::close);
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

    Summaries summaries() throws InterruptedException {
      return new Summaries(summaries(own), summaries(beside));
    }

    private static List<Summary> summaries(List<Window> windows) throws InterruptedException {
      List<Summary> summaries = new ArrayList<>();
      for (Window window : windows) {
        summaries.add(window.summary());
      }
      return summaries;
    }
  }
}
