package dev.threeply.workshop.lesson;

import dev.threeply.formats.input.BadInput;
import java.io.IOException;
import java.util.List;

/**
 * One idea, and the experiment that shows it.
 *
 * @param <R> what the experiment measures: a record that can be saved as JSON and explained later
 */
public interface Lesson<R> {
  /**
   * What the list of lessons and the lesson's runner need to know.
   *
   * @param withoutCause what the control experiment changes
   */
  record Outline(String name, String teaches, Prediction prediction, String withoutCause) {}

  /** A question, and the index of the choice that is right if the lesson's claims hold. */
  record Prediction(String question, List<String> choices, int right) {}

  Outline outline();

  /** The question follows on the last screen, which must have all that is needed to answer it. */
  void introduce(LessonOutput out) throws IOException;

  R measure(LessonResources resources) throws Exception;

  Class<R> resultType();

  /** Shows the figures and checks the claims. It uses nothing but the result. */
  void explain(R result, LessonOutput out) throws IOException;

  static List<Lesson<?>> all() {
    return List.of(
        new RequestLife(),
        new Starvation(),
        new ThreadCost(),
        new LoopOrder(),
        new BlockedLoop(),
        new Callbacks(),
        new VirtualThreads(),
        new CpuBound(),
        new PinnedThreads(),
        new Downstream(),
        new Streaming(),
        new LyingBenchmarks());
  }

  static Lesson<?> named(String name) {
    return all().stream()
        .filter(lesson -> lesson.outline().name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () -> new BadInput("no lesson is called '" + name + "': 'threeply lesson' lists them"));
  }
}
