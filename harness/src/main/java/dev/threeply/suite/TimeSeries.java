package dev.threeply.suite;

import dev.threeply.host.RunningServer;
import dev.threeply.host.Sample;
import dev.threeply.host.ServerFailed;
import dev.threeply.host.Usage;
import dev.threeply.results.Column;
import dev.threeply.results.Row;
import dev.threeply.suite.scenario.Procedure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Slows the backend phase by phase, and looks at the server once a second. Asking for a longer wait
 * would not do: requests in a pool's queue would still be slow long after the recovery.
 */
final class TimeSeries {
  private final RunningServer server;
  private final Procedure.Timeline timeline;

  /** What to add to the row of each second so far. */
  private final List<UnaryOperator<Row>> seconds = new ArrayList<>();

  private Duration delay = Duration.ZERO;

  TimeSeries(RunningServer server, Procedure.Timeline timeline) {
    this.server = server;
    this.timeline = timeline;
  }

  /** No collection is forced here: its pause would be part of what is measured. */
  void play() throws InterruptedException, ServerFailed {
    long began = System.nanoTime();
    Sample before = server.sample();
    for (Procedure.Phase phase : timeline.phases()) {
      slowBy(phase.backendDelay());
      for (long second = 0; second < phase.length().toSeconds(); second++) {
        Thread.sleep(Duration.ofSeconds(seconds.size() + 1L).minusNanos(System.nanoTime() - began));
        Sample now = server.sample();
        seconds.add(cells(now, now.since(before), second == 0 ? phase.note() : ""));
        before = now;
      }
    }
  }

  /** Ends the last phase's delay, which the next level must not inherit. */
  void recover() throws ServerFailed {
    slowBy(Duration.ZERO);
  }

  private void slowBy(Duration wanted) throws ServerFailed {
    if (!wanted.equals(delay)) {
      server.slowBackendBy(wanted);
      delay = wanted;
    }
  }

  private static UnaryOperator<Row> cells(Sample now, Usage usage, String note) {
    return row ->
        row.with(Column.RSS_MIB, now.rssMib())
            .with(Column.THREADS, now.server().threads())
            .with(Column.SERVER_CPU_PERCENT, usage.cpuPercent())
            .with(Column.STEAL_PERCENT, usage.stealPercent())
            .with(Column.NOTE, note);
  }

  Measurement measurement(Summaries summaries, Row labels) {
    Measurement whole = summaries.measurement(labels);
    List<Row> details = new ArrayList<>(whole.details());
    for (int second = 0; second < seconds.size(); second++) {
      details.addAll(summaries.second(second, labels, seconds.get(second)));
    }
    return new Measurement(whole.total(), details);
  }
}
