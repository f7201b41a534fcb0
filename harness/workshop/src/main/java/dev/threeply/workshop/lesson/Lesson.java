package dev.threeply.workshop.lesson;

import dev.threeply.formats.input.BadInput;
import java.util.List;

/** One idea, and the experiment that shows it. */
public interface Lesson {
  /**
   * What is said before the experiment.
   *
   * @param sources references to excerpts of the source
   * @param withoutCause what the control experiment changes
   */
  record Outline(
      String name,
      String teaches,
      String story,
      List<String> sources,
      Prediction prediction,
      String withoutCause) {}

  /** A question, and the place among the choices of the one that the claim makes right. */
  record Prediction(String question, List<String> choices, int right) {}

  Outline outline();

  /** Runs the experiment, and shows its result in the output. */
  List<Claim> run(LessonResources resources) throws Exception;

  static List<Lesson> all() {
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

  static Lesson named(String name) {
    return all().stream()
        .filter(lesson -> lesson.outline().name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () -> new BadInput("no lesson is called '" + name + "': 'threeply lesson' lists them"));
  }
}
