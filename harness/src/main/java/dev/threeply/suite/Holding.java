package dev.threeply.suite;

import dev.threeply.host.RunningServer;
import dev.threeply.host.ServerFailed;
import dev.threeply.load.Plan;
import dev.threeply.results.Flag;
import dev.threeply.results.Row;
import dev.threeply.suite.scenario.Level;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Requests that wait on the server all at once. Each level adds to the last: a server learns late
 * that a waiting client has left, so dropping them would free nothing.
 */
final class Holding implements AutoCloseable {
  private final RunningServer server;
  private final List<Load> loads = new ArrayList<>();
  private int held;

  Holding(RunningServer server) {
    this.server = server;
  }

  Row measure(Clients clients, Level level, Duration time, Row labels)
      throws IOException, InterruptedException, ServerFailed {
    Plan more = clients.main(level).withConnections(level.connections() - held);
    loads.add(Load.start(Crowd.of(more)));
    held = level.connections();
    boolean quiet = Lull.await(server);
    Thread.sleep(time);
    Row row = Bench.with(server.memory(), quiet ? labels : labels.flagged(Flag.NOT_STEADY));
    long ended = loads.stream().mapToLong(Load::ended).sum();
    return ended == 0
        ? row
        : Measurement.noted(
            row.flagged(Flag.ERRORS), ended + " requests ended before memory was measured");
  }

  @Override
  public void close() {
    loads.forEach(Load::close);
  }
}
