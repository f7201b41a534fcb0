package dev.threeply.workshop.lesson;

import dev.threeply.api.Handler;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Server;
import dev.threeply.generator.accounting.Figures;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Map;

/** Runs the same blocking server on platform threads and on virtual threads. */
final class VirtualThreads implements Lesson<VirtualThreads.Comparison> {
  private static final int WAIT_MS = 250;

  record ServerFigures(double requestsPerSecond, double platformThreads) {}

  record Comparison(int clients, ServerFigures platform, ServerFigures virtual) {}

  static Response slowPage(Request request) throws InterruptedException {
    Thread.sleep(250); // stands for a call to a backend
    return Response.text("Done");
  }

  @Override
  public Outline outline() {
    return new Outline(
        "virtual-threads",
        "The same blocking code on virtual threads",
        new Prediction(
            "What changes with virtual threads?",
            List.of(
                "much more throughput",
                "about the same throughput, on far fewer platform threads",
                "much less throughput, because one carrier serves one request at a time"),
            1),
        "both servers have platform threads");
  }

  @Override
  public void introduce(LessonOutput out) throws IOException {
    out.say("Two servers give each connection a thread. They differ only in how they make it:");
    out.source("threads/ThreadPerConnectionEngine#threads");
    out.source("threads/PlainVirtualThreadsEngine#threads");
    out.define("virtual thread", "carrier", "parked");
    out.nextScreen();
    out.say("Both servers run this handler:");
    out.source("workshop/lesson/VirtualThreads#slowPage");
    out.say(
        """
        Up to 1,000 clients each ask again as soon as they have their answer. On the first server,
        each has a platform thread of its own. On the second, each has a virtual thread, and all of
        those share one carrier. Thread.sleep parks a virtual thread.""");
  }

  @Override
  public Comparison measure(LessonResources resources) throws Exception {
    int clients = resources.connections(1000, 2);
    String second = resources.hasCause ? "virtual-threads-plain" : "thread-per-connection";
    ServerFigures virtual = measureOn(second, resources, clients);
    return new Comparison(clients, measureOn("thread-per-connection", resources, clients), virtual);
  }

  @Override
  public Class<Comparison> resultType() {
    return Comparison.class;
  }

  @Override
  public void explain(Comparison result, LessonOutput out) {
    double platform = result.platform().requestsPerSecond();
    double virtual = result.virtual().requestsPerSecond();
    out.bars("Throughput", "req/s", both(platform, virtual));
    out.bars(
        "Platform threads started",
        "threads",
        both(result.platform().platformThreads(), result.virtual().platformThreads()));
    double bound = result.clients() * 1000.0 / WAIT_MS;
    double gap = 1 - Math.min(platform, virtual) / Math.max(platform, virtual);
    out.check(
        Claim.that("both servers have about the same throughput", gap <= 0.1)
            .because(
                """
                They are %s%% apart. %s clients that each wait %s ms can't send more than about %s
                req/s, and no kind of thread makes a wait shorter.""",
                Math.round(100 * gap), result.clients(), WAIT_MS, bound));
    out.check(
        Claim.that(
                "virtual threads need far fewer platform threads",
                result.virtual().platformThreads() < result.platform().platformThreads() / 4)
            .because(
                """
                %s were started in place of %s, helpers of the JVM and of this measurement included.
                You keep plain blocking code, and no longer run out of threads.""",
                result.virtual().platformThreads(), result.platform().platformThreads())
            .failsWhen("this machine's limits allow too few connections"));
    out.revealAnswer();
  }

  private static ServerFigures measureOn(String engine, LessonResources resources, int clients)
      throws IOException, InterruptedException {
    ThreadMXBean jvm = ManagementFactory.getThreadMXBean();
    Handler handler = Handler.blocking(VirtualThreads::slowPage);
    try (Server server = resources.serve(resources.options(engine), handler)) {
      long before = jvm.getTotalStartedThreadCount();
      Figures measured =
          resources.measure(LessonResources.plan(server.url(), "page", clients), 1000, 4000);
      return new ServerFigures(
          measured.requestsPerSecond(), (double) (jvm.getTotalStartedThreadCount() - before));
    }
  }

  private static List<Map.Entry<String, Double>> both(double platform, double virtual) {
    return List.of(Map.entry("platform threads", platform), Map.entry("virtual threads", virtual));
  }
}
