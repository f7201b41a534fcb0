package dev.threeply.workshop.exercise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.testing.CommandRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExerciseTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "UNBLOCK, event-loop       fails: /health got no answer",
    "PARALLEL, fails: one call waits for another's answer",
    "PROTECT, fails: the backend had",
    "DEADLINE, fails: with a silent backend",
    "RELAY, fails: the first line doesn't come"
  })
  void itFailsAsHandedOutAndPassesWithItsSolution(Exercise exercise, String failure) {
    CommandRun handedOut = CommandRun.of("exercise", exercise.file());
    CommandRun solved = CommandRun.of("exercise", exercise.solution());

    assertThat(handedOut.out()).contains(failure);
    assertThat(handedOut.exit()).isOne();
    assertThat(solved.exit()).as(solved.out()).isZero();
  }

  @Test
  void anAnswerThatSkipsTheBackendDoesNotPass() throws IOException {
    String source =
        Files.readString(Exercise.DEADLINE.file()).replace("ask(\"tips\")", "Task.done(\"none\")");

    assertThat(
            CommandRun.of("exercise", Files.writeString(folder.resolve("mine.java"), source)).out())
        .contains("and got 200 \"Tips: none\"")
        .doesNotContain("passes");
  }

  @Test
  void aPermitThatIsNotGivenBackInFinallyIsFound() throws IOException {
    String source =
        Files.readString(Exercise.PROTECT.solution())
            .replace("calls.release();", "")
            .replace(".text().await();", ".text().await(); calls.release();")
            .replace("tryAcquire(2, SECONDS)", "tryAcquire()");

    assertThat(
            CommandRun.of("exercise", Files.writeString(folder.resolve("leak.java"), source)).out())
        .contains("failed calls, a request got 503")
        .doesNotContain("passes");
  }

  @Test
  void mistakesInTheFileAreNamed() throws IOException {
    Path other = Files.writeString(folder.resolve("Other.java"), "class Other {}");
    Path broken = Files.writeString(folder.resolve("Relay.java"), "class Relay { int }");

    assertThat(CommandRun.of("exercise", other).refusal()).contains("has no exercise's class");
    assertThat(CommandRun.of("exercise", folder).refusal()).contains("is no source file");
    assertThat(CommandRun.of("exercise", broken).err()).contains("Relay.java:1: error");
  }
}
