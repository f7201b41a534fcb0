package dev.threeply.workshop.lesson;

import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Server;
import dev.threeply.formats.input.BadInput;
import dev.threeply.generator.LoadRun;
import dev.threeply.generator.accounting.Figures;
import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.plan.Target;
import dev.threeply.hosting.Host;
import dev.threeply.machine.Limits;
import dev.threeply.serve.Cleanup;
import dev.threeply.serve.ServeOptions;
import dev.threeply.serve.Serving;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.time.Duration;
import jdk.management.VirtualThreadSchedulerMXBean;

/** What an experiment needs. Everything that it starts here ends with the lesson. */
final class LessonResources implements AutoCloseable {

  /** An engine keeps about 200 descriptors in reserve, and the JVM has some of its own. */
  private static final int SPARE = 300;

  static final int MOST_SOCKETS_EACH = 5;
  private static final int FEWEST_CONNECTIONS = 40;
  private static final Duration GRACE = Duration.ofMillis(50);

  final LessonOutput output;

  /** False in the control experiment. */
  final boolean hasCause;

  private final Cleanup cleanup = new Cleanup();

  LessonResources(LessonOutput output, boolean hasCause) {
    this.output = output;
    this.hasCause = hasCause;
    carriers(1);
  }

  <T extends AutoCloseable> T keep(T resource) {
    return cleanup.add(resource);
  }

  /** Sets how many platform threads carry the virtual ones, until the lesson ends. */
  void carriers(int count) {
    var scheduler = ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class);
    int before = scheduler.getParallelism();
    scheduler.setParallelism(count);
    keep(() -> scheduler.setParallelism(before));
  }

  /** Lessons scale down to about 600 descriptors. */
  static void checkLimits() {
    if (affordable(MOST_SOCKETS_EACH) < FEWEST_CONNECTIONS) {
      throw new BadInput(
          "too few descriptors or threads for the lessons: run 'ulimit -n 4096', or 'threeply doctor'");
    }
  }

  private static long affordable(int socketsEach) {
    long bySockets = (Limits.freeDescriptors().orElse(Long.MAX_VALUE) - SPARE) / socketsEach;
    return Math.min(bySockets, Limits.threads().orElse(Long.MAX_VALUE) / 2);
  }

  /** So many connections, or as many as the machine's limits allow, each with a thread. */
  int connections(int wanted, int socketsEach) {
    long most = affordable(socketsEach);
    if (most >= wanted) {
      return wanted;
    }
    int scaled = (int) (most - most % 8);
    output.say("This machine's limits allow %s connections in place of %s.", scaled, wanted);
    return scaled;
  }

  /** Options of {@code serve} for an engine in this process. */
  ServeOptions options(String engine) {
    return ServeOptions.DEFAULT
        .with("engine", engine)
        .with("port", 0)
        .with("grace", GRACE.toMillis() + "ms");
  }

  /** Serves a lesson's own handler. */
  Server serve(ServeOptions options, Handler handler) throws IOException {
    return keep(Engine.named(options.engine()).serve(handler, options.settings()));
  }

  /** Serves the built-in routes. */
  Serving serve(ServeOptions options) throws IOException {
    return keep(Serving.start(options));
  }

  /** For servers that need a JVM of their own. */
  Host host() {
    return keep(Host.local());
  }

  static Plan plan(URI server, String path, int connections) {
    return Plan.of(Target.of(server + path))
        .withConnections(connections)
        .withTimeout(Duration.ofSeconds(10));
  }

  /** Puts the load on, lets it settle, and measures. */
  static Figures measure(Plan plan, Duration settling, Duration window)
      throws IOException, InterruptedException {
    try (LoadRun run = LoadRun.start(plan)) {
      run.window(settling).awaitEnd();
      return run.measure(window).total();
    }
  }

  /** What 25 requests a second for /hello see while another load is on. */
  static Figures fastRouteBeside(Plan other, URI server) throws IOException, InterruptedException {
    Plan plan = plan(server, "hello", FEWEST_CONNECTIONS).withPace(new Pace.Even(25));
    try (LoadRun fast = LoadRun.start(plan.withTimeout(Duration.ofSeconds(3)))) {
      fast.measure(Duration.ofMillis(100)); // all its connections are accepted before the rush
      try (LoadRun _ = LoadRun.start(other)) {
        fast.window(Duration.ofMillis(600)).awaitEnd();
        return fast.measure(Duration.ofSeconds(2)).total();
      }
    }
  }

  @Override
  public void close() {
    cleanup.close();
  }
}
