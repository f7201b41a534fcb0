package dev.threeply.workshop.lesson;

import static java.util.Objects.requireNonNull;

import dev.threeply.generator.LoadRun;
import dev.threeply.generator.plan.Plan;
import dev.threeply.hosting.Host;
import dev.threeply.hosting.LaunchRequest;
import dev.threeply.hosting.MemoryUsage;
import dev.threeply.hosting.RunningServer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;

final class ThreadCost implements Lesson {
  private static final String PLATFORM = "thread-per-connection";
  private static final String VIRTUAL = "virtual-threads-plain";
  private static final int FIRST = 40;

  @Override
  public Outline outline() {
    return new Outline(
        "thread-cost",
        "What a thread really costs, against \"1 MB\"",
        "It is often said that a thread costs 1 MB. Each server here has a JVM of its own, with stacks of 1 MiB. It gets idle connections, and we measure the memory that they add: the live heap, and the resident pages outside the heap.",
        List.of("blocking/ThreadPerConnection#start"),
        new Prediction(
            "What does a connection with a platform thread of its own add?",
            List.of(
                "about 1 MiB", "less than a quarter of that", "next to nothing, as on the loop"),
            1),
        "the JVM touches every page of each stack");
  }

  @Override
  public List<Claim> run(LessonResources resources) throws Exception {
    int added = resources.connections(resources.hasCause ? 2000 : 400, 2);
    List<String> jvm =
        new ArrayList<>(
            List.of("-Xss1m", "-Xmx64m", "-XX:+AlwaysPreTouch", "-XX:TieredStopAtLevel=1"));
    if (!resources.hasCause) {
      jvm.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+AlwaysPreTouchStacks"));
    }
    Host host = resources.host();
    var costs = new LinkedHashMap<String, Double>();
    costs.put("\"1 MB\"", 1024.0);
    for (String engine : List.of(PLATFORM, VIRTUAL, "event-loop")) {
      try (RunningServer server =
          host.launch(LaunchRequest.of(host.contestant(engine)).jvmOptions(jvm).build())) {
        costs.put(engine, kibEach(server, added));
      }
    }
    resources.output.bars("Memory for each idle connection", "KiB", costs);

    double platform = requireNonNull(costs.get(PLATFORM));
    double virtual = requireNonNull(costs.get(VIRTUAL));
    resources.output.say(
        "%s platform threads reserved %s MiB of addresses, and used %s MiB of memory: a page of a stack becomes memory only when it is touched. The kernel's own stack for each thread, and the sockets' buffers, come on top.",
        added, added, platform * added / 1024);
    resources.output.say(
        "A virtual thread's connection took %s KiB. Its stack is an object in the heap, only as large as the frames on it. Deeper code makes both kinds cost more.",
        virtual);
    return List.of(
        new Claim(
            "a platform thread uses less than a quarter of its 1 MiB",
            platform < 256,
            "huge pages make whole stacks resident"),
        new Claim(
            "a virtual thread uses less than half of that",
            virtual < platform / 2,
            "too few connections stand out from the JVM's own growth"));
  }

  private static double kibEach(RunningServer server, int added) throws Exception {
    Plan plan = LessonResources.plan(server.url(), "hello", FIRST);
    LoadRun.batch(plan, 5_000);
    double before = mib(server.memory());
    try (LoadRun _ = LoadRun.start(plan.withConnections(0).withIdle(added))) {
      return (mib(server.memory()) - before) * 1024 / added;
    }
  }

  /** Outside Linux there is only RSS, and in it the heap is constant, so the live part is added. */
  private static double mib(MemoryUsage memory) {
    return Objects.requireNonNullElse(
        memory.footprintMib(),
        memory.rssMib() + Objects.requireNonNullElse(memory.heapLiveMib(), 0.0));
  }
}
