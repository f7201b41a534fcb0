package dev.threeply.workshop.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.testing.CommandRun;
import dev.threeply.workshop.Excerpt;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lessons whose claims are about order and not speed. `.ci/lessons` tries them all. */
class LessonTest {
  @ParameterizedTest
  @ValueSource(strings = {"event-loop", "callbacks", "pinning", "streaming"})
  void aClaimHoldsAndFailsWithoutItsCause(String name) {
    CommandRun lesson = CommandRun.of("lesson", name);
    CommandRun control = CommandRun.of("lesson", name, "--without-cause");

    assertThat(lesson.exit()).as(lesson.out()).isZero();
    assertThat(lesson.out()).contains("Held: ").doesNotContain("Predict:");
    assertThat(control.exit()).as(control.out()).isOne();
    assertThat(control.out()).contains("Did not hold: ");
  }

  @Test
  void theTimelinesShowTheEightStagesAndCanBeSaved(@TempDir Path folder) {
    String out = CommandRun.of("lesson", "request-life", "--out", folder).out();

    assertThat(out)
        .contains("Held: on each model the call goes through all eight stages")
        .contains("pool-1", "loop-1", "worker-", "a carrier");
    assertThat(folder.resolve("charts/request-life-event-loop.svg")).content().contains("loop-1");
  }

  @Test
  void everyLessonIsListedAndItsSourcesExist() throws IOException {
    assertThat(CommandRun.of("lesson").out()).hasLineCount(12);
    for (Lesson lesson : Lesson.all()) {
      for (String reference : lesson.outline().sources()) {
        assertThat(Excerpt.of(reference).code().lines()).as(reference).hasSizeBetween(1, 60);
      }
    }
    assertThat(CommandRun.of("lesson", "nope").refusal()).contains("no lesson is called 'nope'");
  }

  @Test
  void aPredictionIsAskedAgainUntilItIsAChoiceAndThenMarked() throws Exception {
    var out = new StringWriter();
    var typed = new ArrayDeque<>(List.of("7", "one", " 1 "));
    var teacher =
        new LessonRunner(new LessonOutput(new PrintWriter(out)), Optional.of(_ -> typed.remove()));

    teacher.teach(Lesson.named("event-loop"), true);

    assertThat(typed).isEmpty();
    assertThat(out.toString()).contains("You predicted \"A, B, C\". The run says: C, B, A.");
  }
}
