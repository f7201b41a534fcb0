package dev.threeply.compare.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.generator.LoadRun;
import dev.threeply.generator.accounting.Window;
import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.plan.ResponseCheck;
import dev.threeply.generator.plan.Target;
import dev.threeply.hosting.Host;
import dev.threeply.hosting.LaunchRequest;
import dev.threeply.hosting.MemoryUsage;
import dev.threeply.hosting.RunningServer;
import dev.threeply.hosting.ServerFailed;
import dev.threeply.machine.ProcessTree;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * Soaks one engine.
 *
 * @param lines takes a line for each sample of the server, and the verdict
 */
public record Soak(String engine, Duration length, Consumer<String> lines) {
  private static final int SAMPLES = 10;

  /** Until this sample, the JIT and the pools are still growing. */
  private static final int BASELINE = 3;

  /** Tells whether every answer was right, and memory and descriptors stayed flat. */
  public boolean run(Host host) throws IOException, InterruptedException {
    LaunchRequest launch =
        LaunchRequest.of(host.serverNamed(engine))
            .needs(LaunchRequest.Need.BACKEND, LaunchRequest.Need.DATABASE)
            .build();
    try (RunningServer server = host.launch(launch)) {
      Plan mix = Plan.of(mix(server.url())).with(Plan.Option.NO_TIME_SERIES).withConnections(200);
      try (LoadRun kept = LoadRun.open(mix.withPace(new Pace.Poisson(500)));
          LoadRun fresh =
              LoadRun.open(mix.with(Plan.Option.NEW_CONNECTIONS).withPace(new Pace.Poisson(50)));
          var aborting = new AbortingClients(server.address())) {
        List<Window> windows = List.of(kept.window(length), fresh.window(length));
        List<ResourceSample> samples = new ArrayList<>();
        while (samples.size() < SAMPLES) {
          Thread.sleep(length.dividedBy(SAMPLES));
          samples.add(sample(server));
        }
        return judge(windows, aborting.count(), samples.get(BASELINE - 1), samples.getLast());
      }
    } catch (ServerFailed e) {
      lines.accept(engine + " failed: " + e.getMessage());
      return false;
    }
  }

  private boolean judge(
      List<Window> windows, long aborted, ResourceSample first, ResourceSample last)
      throws InterruptedException {
    long started = 0;
    long right = 0;
    for (Window window : windows) {
      started += window.summary().total().started();
      right += window.summary().total().ok();
      window
          .summary()
          .causes()
          .forEach((cause, count) -> lines.accept("  " + count + " x " + cause));
    }
    lines.accept(
        "%s: %d requests, %d wrong or missing, beside %d aborted"
            .formatted(engine, started, started - right, aborted));
    boolean flat = last.isFlatSince(first, lines);
    return started > 0 && aborted > 0 && right == started && flat;
  }

  private ResourceSample sample(RunningServer server) throws ServerFailed {
    MemoryUsage memory = server.memory();
    var sample =
        new ResourceSample(
            Objects.requireNonNullElse(memory.heapLiveMib(), Double.NaN),
            Objects.requireNonNullElse(memory.footprintMib(), Double.NaN),
            ProcessTree.descriptors(server.pid()).stream()
                .asDoubleStream()
                .findAny()
                .orElse(Double.NaN));
    lines.accept(
        String.format(
            Locale.ROOT,
            "  %s: live heap %.1f MiB, in use %.0f MiB, %.0f descriptors, %d threads",
            engine,
            sample.heapMib(),
            sample.footprintMib(),
            sample.descriptors(),
            memory.threads()));
    return sample;
  }

  /** Every answer is known in advance, so one that went to the wrong client would show. */
  private static List<Target> mix(URI server) {
    String text = "soak ".repeat(2_000);
    ResponseCheck smallFile = ResponseCheck.ANY.withLength(64 * 1024).containing("10000 Most of");
    BiFunction<String, ResponseCheck, Target> get =
        (path, check) -> Target.of(server + path).expecting(check);
    return List.of(
        get.apply("hello", ResponseCheck.exactly("Hello World\n")).withWeight(5),
        get.apply("delay?ms=20", ResponseCheck.exactly("Waited 20 ms\n")),
        get.apply("blocking?ms=2", ResponseCheck.exactly("Waited 2 ms\n")),
        get.apply("words?text=a+b+c", ResponseCheck.exactly("A B C\n")),
        get.apply("backend?calls=3&ms=5&parallel=true", ResponseCheck.exactly("3 calls\n")),
        get.apply("straight/backend?calls=2&ms=1", ResponseCheck.exactly("2 calls\n")),
        get.apply("user?id=7", ResponseCheck.exactly("User 7 <user7@example.com>\n")),
        get.apply("files/small.txt", smallFile),
        get.apply("proxy/stream/small.txt", smallFile),
        get.apply("nowhere", ResponseCheck.ANY.withStatus(404)),
        get.apply("echo", ResponseCheck.exactly(text))
            .withMethod("POST")
            .withBody(text.getBytes(UTF_8)));
  }
}
