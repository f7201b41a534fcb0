package dev.threeply.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.host.Host;
import dev.threeply.host.Launch;
import dev.threeply.host.Memory;
import dev.threeply.host.RunningServer;
import dev.threeply.host.ServerFailed;
import dev.threeply.load.Check;
import dev.threeply.load.Pace;
import dev.threeply.load.Plan;
import dev.threeply.load.Run;
import dev.threeply.load.Target;
import dev.threeply.load.Window;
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
 * @param lines takes a line for each look at the server, and the verdict
 */
public record Soak(String engine, Duration length, Consumer<String> lines) {
  private static final int LOOKS = 10;

  /** Until this look, the JIT and the pools are still growing. */
  private static final int BASELINE = 3;

  private record Look(double heapMib, double footprintMib, double descriptors) {}

  /** Tells whether every answer was right, and memory and descriptors stayed flat. */
  public boolean run(Host host) throws IOException, InterruptedException {
    Launch launch =
        Launch.of(host.contestant(engine)).needs(Launch.Need.BACKEND, Launch.Need.DATABASE).build();
    try (RunningServer server = host.launch(launch)) {
      Plan mix = Plan.of(mix(server.url())).with(Plan.Option.NO_TIME_SERIES).withConnections(200);
      try (Run kept = Run.open(mix.withPace(new Pace.Poisson(500)));
          Run fresh =
              Run.open(mix.with(Plan.Option.NEW_CONNECTIONS).withPace(new Pace.Poisson(50)));
          var quitters = new Quitters(server.address())) {
        List<Window> windows = List.of(kept.window(length), fresh.window(length));
        List<Look> looks = new ArrayList<>();
        while (looks.size() < LOOKS) {
          Thread.sleep(length.dividedBy(LOOKS));
          looks.add(look(server));
        }
        return judge(windows, quitters.count(), looks.get(BASELINE - 1), looks.getLast());
      }
    } catch (ServerFailed e) {
      lines.accept(engine + " failed: " + e.getMessage());
      return false;
    }
  }

  private boolean judge(List<Window> windows, long aborted, Look first, Look last)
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
    // Requests in flight come and go, so each figure has some room.
    boolean flat = isFlat("live heap", last.heapMib(), first.heapMib() + 3);
    flat &= isFlat("memory in use", last.footprintMib(), 1.2 * first.footprintMib());
    flat &= isFlat("descriptors", last.descriptors(), first.descriptors() + 150);
    return started > 0 && aborted > 0 && right == started && flat;
  }

  private boolean isFlat(String what, double last, double most) {
    boolean grew = last > most;
    lines.accept(
        "  " + what + ": " + (Double.isNaN(last + most) ? "not measured" : grew ? "grew" : "flat"));
    return !grew;
  }

  private Look look(RunningServer server) throws ServerFailed {
    Memory memory = server.memory();
    var look =
        new Look(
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
            look.heapMib(),
            look.footprintMib(),
            look.descriptors(),
            memory.threads()));
    return look;
  }

  /** Every answer is known in advance, so one that went to the wrong client would show. */
  private static List<Target> mix(URI server) {
    String text = "soak ".repeat(2_000);
    Check smallFile = Check.ANY.withLength(64 * 1024).containing("10000 Most of");
    BiFunction<String, Check, Target> get =
        (path, check) -> Target.of(server + path).expecting(check);
    return List.of(
        get.apply("hello", Check.exactly("Hello World\n")).withWeight(5),
        get.apply("delay?ms=20", Check.exactly("Waited 20 ms\n")),
        get.apply("blocking?ms=2", Check.exactly("Waited 2 ms\n")),
        get.apply("words?text=a+b+c", Check.exactly("A B C\n")),
        get.apply("backend?calls=3&ms=5&parallel=true", Check.exactly("3 calls\n")),
        get.apply("straight/backend?calls=2&ms=1", Check.exactly("2 calls\n")),
        get.apply("user?id=7", Check.exactly("User 7 <user7@example.com>\n")),
        get.apply("files/small.txt", smallFile),
        get.apply("proxy/stream/small.txt", smallFile),
        get.apply("nowhere", Check.ANY.withStatus(404)),
        get.apply("echo", Check.exactly(text)).withMethod("POST").withBody(text.getBytes(UTF_8)));
  }
}
