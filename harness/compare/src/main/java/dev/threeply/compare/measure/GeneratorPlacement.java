package dev.threeply.compare.measure;

import dev.threeply.formats.input.BadInput;
import dev.threeply.generator.LoadRun;
import dev.threeply.generator.accounting.Window;
import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.plan.ResponseCheck;
import dev.threeply.generator.plan.Target;
import dev.threeply.hosting.Host;
import dev.threeply.hosting.LaunchRequest;
import dev.threeply.hosting.Placement;
import dev.threeply.hosting.RemoteAccess;
import dev.threeply.hosting.RunningServer;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.machine.Pinning;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Where this process, which is the load generator, runs: off the server's cores if it can. */
public final class GeneratorPlacement implements AutoCloseable {
  private static final long SELF = ProcessHandle.current().pid();
  private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(8);
  private static final Duration TRY = Duration.ofMillis(200);
  private static final long QUIET_COMPILER_MS = 60;

  private final List<Integer> allowed = Pinning.allowedCores();
  private final boolean besideServer;
  private List<Integer> cores = allowed;
  private boolean apart;
  private int backendLoops = 1;
  private boolean warm;
  private final PauseMeter pauses = PauseMeter.start();

  public GeneratorPlacement(Optional<RemoteAccess> remote) {
    besideServer = isBesideServer(remote);
  }

  /** A second machine that answers on loopback is this one. */
  public static boolean isBesideServer(Optional<RemoteAccess> remote) {
    return remote.map(r -> r.address().matches("(?i)localhost|127\\.[\\d.]+|::1")).orElse(true);
  }

  public void moveOffServerCores(Placement placement) {
    List<Integer> wanted = besideServer && placement.pinned() ? placement.others() : allowed;
    if (!wanted.equals(cores) && Pinning.pin(SELF, wanted)) {
      cores = wanted;
    }
    backendLoops = placement.backendLoops();
    apart = placement.pinned() && cores.equals(wanted);
  }

  List<Integer> cores() {
    return cores;
  }

  public PauseMeter pauses() {
    return pauses;
  }

  boolean isBesideServer() {
    return besideServer;
  }

  /** Whether the server has its cores to itself. */
  public boolean isOnOtherCores() {
    return apart;
  }

  /** Two threads for each core of the server, as far as there are cores to spare. */
  int threads(LaunchRequest launch) {
    int backend = besideServer && !launch.needs().isEmpty() ? backendLoops : 0;
    int spare = cores.size() - backend;
    return Math.clamp(spare, 1, 2 * launch.serverCores());
  }

  /** Runs every kind of load until our own JIT is quiet, or the first engine would pay for it. */
  public void warmUpOnce(Host host, Consumer<String> progress)
      throws IOException, InterruptedException {
    if (warm) {
      return;
    }
    warm = true;
    progress.accept("Warming up the load generator");
    try (RunningServer server =
        host.launch(LaunchRequest.of(host.serverNamed("event-loop")).build())) {
      warmUp(server);
    } catch (ServerFailed e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw new BadInput("no server starts: " + e.getMessage(), e);
    }
  }

  private static void warmUp(RunningServer server) throws IOException, InterruptedException {
    Target hello =
        Target.of(server.url() + "hello").expecting(ResponseCheck.ANY.containing("Hello"));
    Plan closed = Plan.of(hello).withConnections(50);
    List<Plan> kinds =
        List.of(
            closed,
            closed.with(Plan.Option.POLL),
            closed.with(Plan.Option.NEW_CONNECTIONS),
            closed.withPace(new Pace.Even(10_000)));
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    long deadline = System.nanoTime() + LONGEST_WARM_UP.toNanos();
    long compiled;
    do {
      compiled = jit.getTotalCompilationTime();
      for (Plan kind : kinds) {
        try (LoadRun run = LoadRun.start(kind)) {
          Window slice = run.nextSlice();
          Thread.sleep(TRY);
          run.nextSlice();
          run.endSlices();
          slice.summary();
        }
      }
    } while (jit.getTotalCompilationTime() - compiled > QUIET_COMPILER_MS
        && System.nanoTime() - deadline < 0);
  }

  @Override
  public void close() {
    pauses.close();
    if (!cores.equals(allowed)) {
      Pinning.pin(SELF, allowed);
    }
  }
}
