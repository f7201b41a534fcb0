package dev.threeply.workshop.lesson;

import dev.threeply.generator.accounting.Figures;
import dev.threeply.generator.plan.Plan;
import dev.threeply.serve.Serving;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

final class VirtualThreads implements Lesson {
  private static final int WAIT_MS = 250;

  private record ThreadUse(double rate, double threads) {}

  @Override
  public Outline outline() {
    return new Outline(
        "virtual-threads",
        "The same blocking code with another thread factory",
        "Two servers give each connection a thread, and run a handler that calls Thread.sleep for 250 ms. They share all their code but the thread factory. The virtual threads have one carrier.",
        List.of(
            "threads/ThreadPerConnectionEngine#threads",
            "threads/PlainVirtualThreadsEngine#threads",
            "workloads/Waits#sleep"),
        new Prediction(
            "With 1,000 clients, what do virtual threads change?",
            List.of(
                "much more throughput",
                "the same throughput, on far fewer platform threads",
                "less throughput: one carrier serves one request at a time"),
            1),
        "both servers have platform threads");
  }

  @Override
  public List<Claim> run(LessonResources resources) throws Exception {
    int clients = resources.connections(1000, 2);
    ThreadUse virtual =
        measure(
            resources,
            resources.hasCause ? "virtual-threads-plain" : "thread-per-connection",
            clients);
    ThreadUse platform = measure(resources, "thread-per-connection", clients);
    resources.output.bars("Throughput", "req/s", both(platform.rate(), virtual.rate()));
    resources.output.bars(
        "Platform threads started", "threads", both(platform.threads(), virtual.threads()));

    double bound = clients * 1000.0 / WAIT_MS;
    resources.output.say(
        "%s clients / %s ms allows %s req/s. Platform threads served %s, and virtual threads %s.",
        clients, WAIT_MS, bound, platform.rate(), virtual.rate());
    resources.output.say(
        "Virtual threads are not faster. When one blocks, its stack moves to the heap and its carrier runs another, so %s waits took %s platform threads in place of %s. Threads stop being the scarce thing, and the code stays straight.",
        clients, virtual.threads(), platform.threads());
    return List.of(
        new Claim(
            "both reach three quarters of the bound",
            Math.min(platform.rate(), virtual.rate()) >= 0.75 * bound,
            Claim.BUSY),
        new Claim(
            "virtual threads need under a quarter of the platform threads",
            virtual.threads() < platform.threads() / 4,
            "too few connections are allowed here"));
  }

  private static ThreadUse measure(LessonResources resources, String engine, int clients)
      throws Exception {
    ThreadMXBean jvm = ManagementFactory.getThreadMXBean();
    try (Serving server = resources.serve(resources.options(engine))) {
      long before = jvm.getTotalStartedThreadCount();
      Plan plan = LessonResources.plan(server.url(), "blocking?ms=" + WAIT_MS, clients);
      Figures measured =
          LessonResources.measure(plan, Duration.ofSeconds(1), Duration.ofSeconds(3));
      return new ThreadUse(
          measured.requestsPerSecond(), (double) (jvm.getTotalStartedThreadCount() - before));
    }
  }

  private static SequencedMap<String, Double> both(double platform, double virtual) {
    var values = new LinkedHashMap<String, Double>();
    values.put("platform", platform);
    values.put("virtual", virtual);
    return values;
  }
}
