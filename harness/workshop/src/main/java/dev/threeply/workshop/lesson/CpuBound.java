package dev.threeply.workshop.lesson;

import dev.threeply.generator.LoadRun;
import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import dev.threeply.serve.CpuSpeed;
import dev.threeply.serve.Engines;
import dev.threeply.serve.ServeOptions;
import dev.threeply.serve.Serving;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;

final class CpuBound implements Lesson {
  private static final int WORK_MS = 40;

  @Override
  public Outline outline() {
    return new Outline(
        "cpu-bound",
        "No time slicing: where platform threads win",
        "Four clients for each core keep asking for 40 ms of computation. Beside them, 25 requests a second ask for a greeting. There are as many loops, and as many carriers, as cores.",
        List.of("workloads/Computation#answer,scramble"),
        new Prediction(
            "Who answers the greetings soonest?",
            List.of("the thread pool", "the event loop", "virtual threads"),
            0),
        "the heavy requests wait in place of computing");
  }

  @Override
  public List<Claim> run(LessonResources resources) throws Exception {
    int cores = Runtime.getRuntime().availableProcessors();
    resources.carriers(cores);
    long speed = CpuSpeed.measure();
    var medians = new LinkedHashMap<String, Double>();
    for (String engine : Engines.HEADLINE) {
      ServeOptions options =
          resources
              .options(engine)
              .with("threads", 4 * cores + 20)
              .with("loops", cores)
              .with("cpu-speed", speed);
      try (Serving server = resources.serve(options)) {
        LoadRun.batch(LessonResources.plan(server.url(), "hello", cores), 2_000);
        Plan heavy =
            LessonResources.plan(
                    server.url(),
                    (resources.hasCause ? "cpu" : "delay") + "?ms=" + WORK_MS,
                    4 * cores)
                .withPace(new Pace.Closed(Duration.ofMillis(5)));
        medians.put(
            engine,
            LessonResources.fastRouteBeside(heavy, server.url()).latency().percentileMs(50));
      }
    }
    resources.output.bars("Median latency of the greetings", "ms", medians);

    List<Double> ms = List.copyOf(medians.values());
    resources.output.say(
        "The kernel interrupts a platform thread that has had its share, so on the pool a greeting took %s ms. Nothing interrupts a callback or a virtual thread until it waits. So a greeting queued behind whole computations: %s ms on the loop, and %s ms on virtual threads.",
        ms.get(0), ms.get(1), ms.get(2));
    resources.output.say(
        "The remedy is the same for both: hand long computation to platform threads.");
    double others = Math.min(ms.get(1), ms.get(2));
    return List.of(
        new Claim(
            "the pool answers in under half the time of the others, which wait for computations",
            others > WORK_MS / 2.0 && ms.getFirst() < others / 2,
            Claim.BUSY));
  }
}
