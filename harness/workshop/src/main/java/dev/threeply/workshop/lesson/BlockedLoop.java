package dev.threeply.workshop.lesson;

import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;

final class BlockedLoop implements Lesson {
  private static final int WAIT_MS = 200;

  @Override
  public Outline outline() {
    return new Outline(
        "blocked-loop",
        "One bare sleep stalls everyone",
        "Twice a second, one request waits 200 ms. It is written in three ways. Beside it, 25 requests a second ask for a greeting and wait for nothing.",
        List.of("workloads/Waits#onTimer,declared,bare"),
        new Prediction(
            "On the loop, which of the three slow the greetings down?",
            List.of("none", "only the bare sleep", "both that call Thread.sleep"),
            1),
        "a timer stands in for the bare sleep");
  }

  @Override
  public List<Claim> run(LessonResources resources) throws Exception {
    URI loop =
        resources.serve(resources.options("event-loop").with("loops", 1).with("workers", 4)).url();
    URI pool = resources.serve(resources.options("thread-pool").with("threads", 8)).url();
    String bareRoute = resources.hasCause ? "stall" : "delay";
    double timer = p90(loop, "delay");
    double declared = p90(loop, "blocking");
    double bare = p90(loop, bareRoute);
    var latencies = new LinkedHashMap<String, Double>();
    latencies.put("loop, timer", timer);
    latencies.put("loop, declared sleep", declared);
    latencies.put("loop, bare sleep", bare);
    latencies.put("pool, bare sleep", p90(pool, bareRoute));
    resources.output.bars("p90 of the greetings", "ms", latencies);

    resources.output.say(
        "Beside the timer, nine greetings in ten took at most %s ms. Beside the bare sleep it was %s ms: while the loop's one thread sleeps, nobody is served. On a pool the same line harms only its own request.",
        timer, bare);
    resources.output.say(
        "The compiler can't tell the two sleeps apart. Only the loop's watchdog can, at run time: it logs the line that blocks.");
    return List.of(
        new Claim(
            "only the bare sleep delays the greetings by half of its length",
            bare > WAIT_MS / 2.0 && Math.max(timer, declared) < WAIT_MS / 2.0,
            Claim.BUSY));
  }

  private static double p90(URI server, String route) throws IOException, InterruptedException {
    Plan slow =
        LessonResources.plan(server, route + "?ms=" + WAIT_MS, 2).withPace(new Pace.Even(2));
    return LessonResources.fastRouteBeside(slow, server).latency().percentileMs(90);
  }
}
