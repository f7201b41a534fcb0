package dev.threeply.compare.measure;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Row;
import dev.threeply.hosting.RunningServer;
import dev.threeply.hosting.ServerCosts;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.machine.CollectionPauses;
import java.util.Objects;

/** Reads the server's costs just before a window and just after it, and never inside it. */
final class CostMeter {
  private final RunningServer server;
  private final long answeredBefore;

  /** Begins now, when the load has had so many good responses. */
  CostMeter(RunningServer server, long answered) throws ServerFailed {
    this.server = server;
    this.answeredBefore = answered;
    server.costs();
  }

  /** The server's costs while it gave so many good responses. */
  record Result(ServerCosts costs, long responses) {
    /** The row must have its CPU time for each request already. */
    Row describe(Row row) {
      double cpu = row.number(Column.CPU_US_PER_REQUEST).orElse(Double.NaN);
      double kernelShare = Objects.requireNonNullElse(costs.kernelShare(), Double.NaN);
      Long switches = costs.contextSwitches();
      Row described =
          row.with(Column.USER_US_PER_REQUEST, (1 - kernelShare) * cpu)
              .with(Column.KERNEL_US_PER_REQUEST, kernelShare * cpu)
              .with(
                  Column.CONTEXT_SWITCHES_PER_REQUEST,
                  switches == null ? Double.NaN : (double) switches / responses);
      CollectionPauses pauses = costs.pauses();
      return pauses == null
          ? described
          : described
              .with(Column.GC_PAUSE_PERCENT, 100 * pauses.seconds() / costs.seconds())
              .with(Column.GC_PAUSES_PER_SECOND, pauses.count() / costs.seconds());
    }
  }

  Result stop(long answered) throws ServerFailed {
    return new Result(server.costs(), answered - answeredBefore);
  }
}
