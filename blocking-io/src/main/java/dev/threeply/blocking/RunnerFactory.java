package dev.threeply.blocking;

import dev.threeply.core.Connection;
import dev.threeply.core.RunningServer;
import dev.threeply.core.UpstreamClient;
import java.util.concurrent.Executor;

/** Makes the blocking runners of one server, and holds what they share. */
public final class RunnerFactory {
  final RunningServer server;
  final UpstreamClient upstreams;
  final Executor branches;
  final Executor uploads;

  /**
   * Each executor gives a task a thread at once, or throws.
   *
   * @param branches runs the tasks of a {@link Task.All}
   * @param uploads sends the body of a fetch while the request's own thread reads the answer
   */
  public RunnerFactory(RunningServer server, Executor branches, Executor uploads) {
    this.server = server;
    this.upstreams =
        new UpstreamClient(server, server.settings().fetchConnections(), socket -> socket);
    this.branches = branches;
    this.uploads = uploads;
  }

  /** A runner for the requests of one connection. */
  public BlockingRunner runnerFor(Connection connection) {
    return new BlockingRunner(this, connection.request(), connection.request().cancellation());
  }
}
