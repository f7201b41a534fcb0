package dev.threeply.compare.measure;

import dev.threeply.compare.scenario.Procedure;
import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.hosting.RunningServer;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.hosting.ServerSample;
import dev.threeply.hosting.ServerUsage;
import dev.threeply.machine.Linux;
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
    ServerSample before = server.sample();
    for (Procedure.Phase phase : timeline.phases()) {
      slowBy(phase.backendDelay());
      for (long second = 0; second < phase.length().toSeconds(); second++) {
        Thread.sleep(Duration.ofSeconds(seconds.size() + 1L).minusNanos(System.nanoTime() - began));
        ServerSample now = server.sample();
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

  private static UnaryOperator<Row> cells(ServerSample now, ServerUsage usage, String note) {
    return row ->
        row.with(Column.RSS_MIB, now.rssMib())
            .with(Column.THREADS, now.server().threads())
            .with(Column.SERVER_CPU_PERCENT, usage.cpuPercent())
            .with(Column.STEAL_PERCENT, Linux.orUnknown(usage.stealPercent()))
            .with(Column.NOTE, note);
  }

  LevelResult result(LevelSummaries summaries, Row labels) {
    LevelResult whole = summaries.result(labels);
    List<Row> details = new ArrayList<>(whole.details());
    for (int second = 0; second < seconds.size(); second++) {
      details.addAll(summaries.second(second, labels, seconds.get(second)));
    }
    return new LevelResult(whole.total(), details);
  }
}
