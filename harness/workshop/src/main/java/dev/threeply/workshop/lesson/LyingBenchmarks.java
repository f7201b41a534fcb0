package dev.threeply.workshop.lesson;

import dev.threeply.generator.LoadRun;
import dev.threeply.generator.accounting.Figures;
import dev.threeply.generator.accounting.Window;
import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import dev.threeply.hosting.Host;
import dev.threeply.hosting.LaunchRequest;
import dev.threeply.hosting.MemoryUsage;
import dev.threeply.hosting.RunningServer;
import dev.threeply.workshop.Caller;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;

final class LyingBenchmarks implements Lesson {
  private static final int FREEZE_MS = 1000;

  @Override
  public Outline outline() {
    return new Outline(
        "lying-benchmarks",
        "Coordinated omission, cold JVMs, RSS",
        "A server freezes for one second in four. Two generators watch it at once. In one, ten clients each ask again 10 ms after their last answer, as ab and wrk would with a pause. The other keeps a schedule of 1,000 requests a second. Then we measure a JVM from its first request on, and ask it for its memory.",
        List.of("generator/Dispatcher#start"),
        new Prediction(
            "Which generator's p99 shows the freeze?",
            List.of("both", "only the one with a schedule", "neither"),
            1),
        "the server never freezes, is warm, and has a small heap");
  }

  @Override
  public List<Claim> run(LessonResources resources) throws Exception {
    Claim omission = omission(resources);
    Host host = resources.host();
    LaunchRequest launch =
        LaunchRequest.of(host.contestant("virtual-threads"))
            .jvmOptions(List.of(resources.hasCause ? "-Xmx1g" : "-Xmx24m"))
            .build();
    try (RunningServer server = host.launch(launch);
        LoadRun run = LoadRun.start(LessonResources.plan(server.url(), "hello", 8))) {
      return List.of(omission, coldJvm(resources, run), memory(resources, server.memory()));
    }
  }

  private static Claim omission(LessonResources resources) throws Exception {
    URI server = resources.serve(resources.options("event-loop")).url();
    Plan plan = LessonResources.plan(server, "hello", 10);
    LoadRun.batch(plan, 5_000);
    var p99 = new LinkedHashMap<String, Double>();
    try (LoadRun polite = LoadRun.start(plan.withPace(new Pace.Closed(Duration.ofMillis(10))));
        LoadRun scheduled = LoadRun.start(plan.withPace(new Pace.Even(1000)))) {
      Window first = polite.window(Duration.ofSeconds(4));
      Window second = scheduled.window(Duration.ofSeconds(4));
      first.awaitEnd(Duration.ofSeconds(1));
      Caller.text(server.resolve("stall?ms=" + (resources.hasCause ? FREEZE_MS : 0)));
      p99.put("waits for answers", first.summary().total().latency().percentileMs(99));
      p99.put("keeps a schedule", second.summary().total().latency().percentileMs(99));
    }
    resources.output.bars("p99 of the same server", "ms", p99);
    double polite = p99.firstEntry().getValue();
    double scheduled = p99.lastEntry().getValue();
    resources.output.say(
        "Clients that wait for answers stop asking during a freeze, so only ten of their requests saw it, and p99 was %s ms. Users don't stop arriving: counted from when each request was due, p99 was %s ms. That is coordinated omission.",
        polite, scheduled);
    return new Claim(
        "only the schedule's p99 shows the freeze",
        scheduled > FREEZE_MS / 2.0 && polite < FREEZE_MS / 4.0,
        Claim.BUSY);
  }

  private static Claim coldJvm(LessonResources resources, LoadRun run) throws InterruptedException {
    if (!resources.hasCause) {
      run.measure(Duration.ofSeconds(10));
    }
    var rates = new LinkedHashMap<String, Double>();
    for (Figures second : run.measure(Duration.ofSeconds(7)).seconds()) {
      rates.put("second " + (rates.size() + 1), second.requestsPerSecond());
    }
    resources.output.bars("Throughput of one JVM", "req/s", rates);
    double first = rates.firstEntry().getValue();
    double best = Collections.max(rates.values());
    resources.output.say(
        "The first second gave %s req/s, and the best %s. A short benchmark of a fresh JVM measures the interpreter and the compiler.",
        first, best);
    return new Claim(
        "the first second is under two thirds of the best",
        first < best * 2 / 3,
        "this machine compiles within a fraction of a second");
  }

  private static Claim memory(LessonResources resources, MemoryUsage memory) {
    double live = Objects.requireNonNullElse(memory.heapLiveMib(), Double.NaN);
    double inUse = Objects.requireNonNullElse(memory.footprintMib(), live);
    var sizes = new LinkedHashMap<String, Double>();
    sizes.put("resident (RSS)", memory.rssMib());
    sizes.put(memory.footprintMib() == null ? "live heap" : "in use", inUse);
    resources.output.bars("Memory of that JVM", "MiB", sizes);
    resources.output.say(
        "RSS was %s MiB, with %s MiB of live objects in the heap. RSS mostly shows how much garbage the collector was allowed to pile up.",
        memory.rssMib(), live);
    return new Claim(
        "RSS is over twice the memory in use",
        memory.rssMib() > 2 * inUse,
        "too few requests were served to fill the heap: " + Claim.BUSY);
  }
}
