package dev.threeply.workshop.lesson;

import dev.threeply.generator.accounting.Figures;
import dev.threeply.generator.plan.Plan;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;

final class Starvation implements Lesson {
  private static final int WAIT_MS = 100;

  @Override
  public Outline outline() {
    return new Outline(
        "starvation",
        "The pool runs dry; Little's law",
        "Every request waits 100 ms, and holds one of the pool's threads while it does. Each client asks again as soon as it has its answer.",
        List.of("threads/PooledConnection#serve", "workloads/Waits#onTimer"),
        new Prediction(
            "There are as many clients as threads. Then come four times as many. What happens?",
            List.of(
                "four times the throughput",
                "the same throughput, and four times the latency",
                "throughput collapses"),
            1),
        "the pool has a thread for every client");
  }

  @Override
  public List<Claim> run(LessonResources resources) throws Exception {
    int clients = resources.connections(800, 2);
    int threads = clients / 4;
    URI server =
        resources
            .serve(
                resources
                    .options("thread-pool")
                    .with("threads", resources.hasCause ? threads : clients))
            .url();
    var rates = new LinkedHashMap<String, Double>();
    var latencies = new LinkedHashMap<String, Double>();
    for (int level : List.of(threads / 2, threads, clients)) {
      Plan plan = LessonResources.plan(server, "delay?ms=" + WAIT_MS, level);
      Figures measured =
          LessonResources.measure(plan, Duration.ofMillis(700), Duration.ofSeconds(2));
      rates.put(level + " clients", measured.requestsPerSecond());
      latencies.put(level + " clients", measured.latency().meanMs());
    }
    resources.output.bars("Throughput", "req/s", rates);
    resources.output.bars("Mean latency", "ms", latencies);

    double bound = threads * 1000.0 / WAIT_MS;
    double rate = rates.lastEntry().getValue();
    double latency = latencies.lastEntry().getValue();
    resources.output.say(
        "%s threads / %s ms allows %s req/s; you measured %s.", threads, WAIT_MS, bound, rate);
    resources.output.say(
        "Little's law: requests in the system = throughput x latency. Here %s req/s x %s ms = %s, and there were %s clients. Past the pool's size, every further client only adds to the queue, while the cores are nearly idle.",
        rate, latency, rate * latency / 1000, clients);
    return List.of(
        new Claim(
            "throughput stops within 15% of threads / wait",
            Math.abs(rate / bound - 1) <= 0.15, Claim.BUSY),
        new Claim("latency grows to over three times the wait", latency > 3 * WAIT_MS, Claim.BUSY));
  }
}
