package dev.threeply.workshop.lesson;

import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Server;
import dev.threeply.api.Task;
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

  /** False in the control experiment. */
  final boolean hasCause;

  private final double scale;
  private final Cleanup cleanup = new Cleanup();

  /** Measuring windows and counts of requests and connections are multiplied by the scale. */
  LessonResources(boolean hasCause, double scale) {
    this.hasCause = hasCause;
    this.scale = scale;
    carriers(1);
  }

  /** A measuring window that usually lasts so many milliseconds. */
  Duration window(long millis) {
    return Duration.ofMillis(Math.round(millis * scale));
  }

  /** Sends so many requests, so that the JVM compiles the code that serves them. */
  void warmUp(Plan plan, int requests) throws IOException, InterruptedException {
    LoadRun.batch(plan, Math.round(requests * scale));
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
      throw new BadInput("too few descriptors or threads for the lessons: run 'threeply doctor'");
    }
  }

  private static long affordable(int socketsEach) {
    long bySockets = (Limits.freeDescriptors().orElse(Long.MAX_VALUE) - SPARE) / socketsEach;
    return Math.min(bySockets, Limits.threads().orElse(Long.MAX_VALUE) / 2);
  }

  /** The usual number of connections, or fewer if descriptors or threads would run out. */
  int connections(int usual, int socketsEach) {
    int wanted = (int) Math.max(FEWEST_CONNECTIONS, usual * scale);
    long most = affordable(socketsEach);
    return most >= wanted ? wanted : (int) (most - most % 8);
  }

  /** Options of {@code serve} for an engine in this process. */
  ServeOptions options(String engine) {
    return ServeOptions.DEFAULT
        .with("engine", engine)
        .with("port", 0)
        .with("grace", GRACE.toMillis() + "ms");
  }

  /** Serves a lesson's own handler, and a greeting that waits for nothing at /hello. */
  Server serve(ServeOptions options, Handler handler) throws IOException {
    Handler withGreeting =
        request ->
            request.path().equals("/hello")
                ? Task.done(Response.text("Hello\n"))
                : handler.handle(request);
    return keep(Engine.named(options.engine()).serve(withGreeting, options.settings()));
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

  /** Starts the load, lets it settle, and measures. */
  Figures measure(Plan plan, long settlingMillis, long measuringMillis)
      throws IOException, InterruptedException {
    try (LoadRun run = LoadRun.start(plan)) {
      run.window(window(settlingMillis)).awaitEnd();
      return run.measure(window(measuringMillis)).total();
    }
  }

  /** A percentile of the latency of 25 greetings a second, while another load is on. */
  double greetingMillis(double percentile, URI server, Plan otherLoad)
      throws IOException, InterruptedException {
    Plan plan = plan(server, "hello", FEWEST_CONNECTIONS).withPace(new Pace.Even(25));
    try (LoadRun greetings = LoadRun.start(plan.withTimeout(Duration.ofSeconds(3)))) {
      // The server accepts all of these connections before the other load can keep it busy.
      greetings.measure(Duration.ofMillis(100));
      try (LoadRun _ = LoadRun.start(otherLoad)) {
        greetings.window(window(600)).awaitEnd();
        return latencyMillis(percentile, greetings.measure(window(2000)).total());
      }
    }
  }

  /** NaN if no request started or some failed, since a quick failure would pass for speed. */
  static double latencyMillis(double percentile, Figures figures) {
    return figures.started() == 0 || figures.errors() > 0
        ? Double.NaN
        : figures.latency().percentileMs(percentile);
  }

  @Override
  public void close() {
    cleanup.close();
  }
}
