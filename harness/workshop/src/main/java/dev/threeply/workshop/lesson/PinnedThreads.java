package dev.threeply.workshop.lesson;

import dev.threeply.api.Handler;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import dev.threeply.generator.LoadRun;
import dev.threeply.generator.plan.Plan;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.jfr.consumer.RecordingStream;

/** Lets virtual threads sleep in three places, and counts how often they are pinned. */
final class PinnedThreads implements Lesson<PinnedThreads.Batches> {
  private static final int REQUESTS = 5;

  /** How long the requests took together, and how many pinnings Flight Recorder reported. */
  record Batch(double millis, int pinnings) {}

  record Batches(Batch inSynchronized, Batch inInitialiser, Batch inNativeCode) {}

  @Override
  public Outline outline() {
    return new Outline(
        "pinning",
        "When a virtual thread can't leave its carrier",
        new Prediction(
            "In which places is the sleeping thread pinned?",
            List.of(
                "in all three",
                "only in the synchronized block",
                "in the class initialiser and under native code"),
            2),
        "each request sleeps in plain code");
  }

  @Override
  public void introduce(LessonOutput out) throws IOException {
    out.define("pinned", "class initialiser", "native code", "Flight Recorder");
    out.say(
        """
        To park a virtual thread, the JVM moves its stack to the heap. It can move only calls of Java
        methods, and not calls of native code.""");
    out.say(
        """
        Five requests at once each sleep %s ms, on virtual threads that share one carrier. If they
        are parked, the sleeps overlap. If they are pinned, they sleep one after the other. We try
        three places to sleep in, and Flight Recorder counts the pinnings.""",
        SleepPlaces.MILLIS);
    out.nextScreen();
    out.source("workshop/lesson/SleepPlaces#inSynchronized,Initialised,comparedByQsort");
    out.say(
        """
        The JVM calls a class initialiser from its own native code. Since JDK 24, a lock belongs to
        the virtual thread, and no longer to its carrier.""");
  }

  @Override
  public Batches measure(LessonResources resources) throws Exception {
    Handler handler =
        request -> Task.done(resources.hasCause ? request.path() : "").then(PinnedThreads::sleep);
    URI server = resources.serve(resources.options("virtual-threads-plain"), handler).url();
    return new Batches(
        send(server, "synchronized"), send(server, "initialiser"), send(server, "native"));
  }

  @Override
  public Class<Batches> resultType() {
    return Batches.class;
  }

  @Override
  public void explain(Batches result, LessonOutput out) {
    out.bars(
        "Time for five requests at once",
        "ms",
        List.of(
            Map.entry("synchronized", result.inSynchronized().millis()),
            Map.entry("class initialiser", result.inInitialiser().millis()),
            Map.entry("native code", result.inNativeCode().millis())));
    out.say(
        """
        Flight Recorder counted %s pinnings in the synchronized block, %s in the class initialiser
        and %s under native code.""",
        result.inSynchronized().pinnings(),
        result.inInitialiser().pinnings(),
        result.inNativeCode().pinnings());
    out.check(
        Claim.that(
                "a class initialiser and native code pin a virtual thread, and synchronized doesn't",
                result.inSynchronized().pinnings() == 0
                    && result.inInitialiser().pinnings() >= REQUESTS
                    && result.inNativeCode().pinnings() >= REQUESTS)
            .because(
                """
                A pinned thread keeps the carrier, so five pinned sleeps need at least 5 x %s ms. Old
                advice to replace synchronized is out of date. To find pinning in your own program,
                record the event jdk.VirtualThreadPinned.""",
                SleepPlaces.MILLIS)
            .failsWhen("this JDK is newer than 25, and pins less"));
    out.revealAnswer();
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

  private static Batch send(URI server, String place) throws IOException, InterruptedException {
    Plan plan = LessonResources.plan(server, place, REQUESTS);
    LoadRun.batch(plan, 1); // loads classes
    var pinnings = new AtomicInteger();
    try (var recorder = new RecordingStream()) {
      recorder
          .enable("jdk.VirtualThreadPinned")
          .withThreshold(Duration.ofMillis(SleepPlaces.MILLIS / 2));
      recorder.onEvent(_ -> pinnings.incrementAndGet());
      recorder.startAsync();
      double millis = LoadRun.batch(plan, REQUESTS).total().latency().maxMs();
      recorder.stop();
      return new Batch(millis, pinnings.get());
    }
  }
}
