package dev.threeply.workshop.lab;

import static java.util.Objects.requireNonNull;

import dev.threeply.workshop.Excerpt;
import dev.threeply.workshop.timeline.Layout;
import dev.threeply.workshop.timeline.Span;
import dev.threeply.workshop.timeline.Stage;
import dev.threeply.workshop.timeline.Timeline;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * One engine's timeline, with words and source for each stage in it.
 *
 * @param steps the spans in the order in which they began
 */
record ExplainedTimeline(
    String engine, Layout layout, List<Span> steps, Map<Stage, Explanation> stages) {
  record Explanation(String words, boolean work, Excerpt source) {}

  static ExplainedTimeline of(String engine, Workload workload, Timeline timeline)
      throws IOException {
    Map<Stage, Explanation> stages = new EnumMap<>(Stage.class);
    for (Stage stage : timeline.spans().stream().map(Span::stage).distinct().toList()) {
      String words = (stage.isWork() ? stage.symbol() + " " : "") + stage.words();
      stages.put(
          stage,
          new Explanation(words, stage.isWork(), Excerpt.of(source(engine, workload, stage))));
    }
    return new ExplainedTimeline(engine, Layout.of(timeline), timeline.spans(), stages);
  }

  /** A reference for {@link Excerpt#of}. The handler's stages show the workload's source. */
  static String source(String engine, Workload workload, Stage stage) throws IOException {
    var sources = new Properties();
    try (InputStream in = ExplainedTimeline.class.getResourceAsStream("/lab/sources.properties")) {
      sources.load(requireNonNull(in));
    }
    String shared = sources.getProperty(stage.name(), workload.source);
    return sources.getProperty(engine + "." + stage.name(), shared);
  }
}
