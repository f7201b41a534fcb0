package dev.threeply.workshop.lesson;

import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import dev.threeply.generator.LoadRun;
import dev.threeply.generator.plan.Plan;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import jdk.jfr.consumer.RecordingStream;

final class PinnedThreads implements Lesson {
  private static final int REQUESTS = 5;

  /** How long the requests took together, and the reason that JFR gave for each pinning. */
  private record PinnedBatch(double millis, List<String> reasons) {}

  @Override
  public Outline outline() {
    return new Outline(
        "pinning",
        "What still pins on JDK 25, and what no longer does",
        "A virtual thread that can't leave its carrier while it waits is pinned. Five requests at once each sleep 100 ms, on one carrier: in a synchronized block, in a class initialiser, and under a frame of native code. Flight Recorder watches for jdk.VirtualThreadPinned.",
        List.of("workshop/lesson/SleepPlaces#inSynchronized,Initialised,comparedByQsort"),
        new Prediction(
            "Which of them pin?",
            List.of("all three", "only synchronized", "the class initialiser and native code"),
            2),
        "each request sleeps in plain code");
  }

  @Override
  public List<Claim> run(LessonResources resources) throws Exception {
    Handler handler =
        request -> Task.done(resources.hasCause ? request.path() : "").then(PinnedThreads::sleep);
    URI server = resources.serve(resources.options("virtual-threads-plain"), handler).url();
    var millis = new LinkedHashMap<String, Double>();
    var events = new ArrayList<String>();
    var pinning = new ArrayList<String>();
    for (String place : List.of("synchronized", "initialiser", "native")) {
      PinnedBatch seen = watch(LessonResources.plan(server, place, REQUESTS));
      millis.put(place, seen.millis());
      events.add(
          (place + ": " + seen.reasons().size() + " " + seen.reasons().stream().distinct().toList())
              .replace(" []", ""));
      if (seen.reasons().size() >= REQUESTS) {
        pinning.add(place);
      }
    }
    resources.output.bars("Time for five requests at once", "ms", millis);
    resources.output.show(
        "jdk.VirtualThreadPinned events, and their reasons", String.join("\n", events));

    resources.output.say(
        "Sleeps that overlap take about %s ms in all, and pinned ones take turns: %s ms. In synchronized they took %s ms, because since JDK 24 a monitor belongs to the virtual thread (JEP 491). Under native code they took %s ms: the JVM can't move frames of C to the heap, and a class initialiser is called from such frames.",
        SleepPlaces.MILLIS,
        REQUESTS * SleepPlaces.MILLIS,
        millis.firstEntry().getValue(),
        millis.lastEntry().getValue());
    return List.of(
        new Claim(
            "the class initialiser and native code pin, and synchronized doesn't",
            pinning.equals(List.of("initialiser", "native")),
            "this JDK is newer than 25, and pins less"));
  }

  private static Task<Response> sleep(String place) {
    try {
      switch (place) {
        case "/synchronized" -> SleepPlaces.inSynchronized(new Object());
        case "/initialiser" -> SleepPlaces.inClassInitialiser();
        case "/native" -> SleepPlaces.underNativeCode();
        default -> SleepPlaces.sleep();
      }
      return Task.done(Response.text("Slept\n"));
    } catch (Throwable failure) {
      return Task.failed(failure);
    }
  }

  private static PinnedBatch watch(Plan plan) throws IOException, InterruptedException {
    LoadRun.batch(plan, 1); // loads classes
    List<String> reasons = new CopyOnWriteArrayList<>();
    try (var recorder = new RecordingStream()) {
      recorder
          .enable("jdk.VirtualThreadPinned")
          .withThreshold(Duration.ofMillis(SleepPlaces.MILLIS / 2));
      recorder.onEvent(
          event ->
              reasons.add(
                  event
                      .getString("pinnedReason")
                      .replaceFirst("[\\w.]+\\$(\\w+)\\S*?\\.<", "$1.<")));
      recorder.startAsync();
      double millis = LoadRun.batch(plan, REQUESTS).total().latency().maxMs();
      recorder.stop();
      return new PinnedBatch(millis, reasons);
    }
  }
}
