package dev.threeply.workshop.lab;

import dev.threeply.workshop.Excerpt;
import dev.threeply.workshop.timeline.Layout;
import dev.threeply.workshop.timeline.Span;
import dev.threeply.workshop.timeline.Stage;
import dev.threeply.workshop.timeline.Timeline;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * One engine's timeline, with words and source for each stage in it.
 *
 * @param steps the spans in the order in which they began
 */
record Walkthrough(String engine, Layout layout, List<Span> steps, Map<Stage, Explanation> stages) {
  record Explanation(String words, boolean work, Excerpt source) {}

  static Walkthrough of(String engine, Workload workload, Timeline timeline) throws IOException {
    Map<Stage, Explanation> stages = new EnumMap<>(Stage.class);
    for (Stage stage : timeline.spans().stream().map(Span::stage).distinct().toList()) {
      String words = (stage.isWork() ? stage.symbol() + " " : "") + stage.words();
      stages.put(
          stage,
          new Explanation(words, stage.isWork(), Excerpt.of(source(engine, workload, stage))));
    }
    return new Walkthrough(engine, Layout.of(timeline), timeline.spans(), stages);
  }

  static String source(String engine, Workload workload, Stage stage) {
    boolean loop = engine.equals("event-loop");
    return switch (stage) {
      case READ_REQUEST -> "wire/Inflow#fill";
      case PARSE ->
          engine.equals("virtual-threads")
              ? "helidon/HelidonConnection#answer"
              : "wire/RequestDecoder#nextHead";
      case PROCESS, PROCESS_ANSWER -> workload.source;
      case SEND_TO_BACKEND, READ_FROM_BACKEND -> "core/UpstreamCall#exchange";
      case FORMAT -> "core/Exchange#send";
      case SEND_RESPONSE -> "core/Link#trySend";
      case BLOCKING_CODE -> loop ? "loop/Job#run" : "workloads/Waits#sleep";
      case HELD, PARKED -> "blocking/BlockingRunner#block";
      case QUEUED -> loop ? "loop/Job#submit" : "threads/PooledConnection#next";
      case UNATTENDED -> "loop/NonBlockingRunner#begin";
    };
  }
}
