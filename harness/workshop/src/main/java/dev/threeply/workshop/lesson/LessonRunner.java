package dev.threeply.workshop.lesson;

import dev.threeply.hosting.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Takes a learner through a lesson: introduction, prediction, experiment and explanation. */
public final class LessonRunner {
  /** Where the runs that {@code --replay} shows are saved. */
  public static final Path SAVED_RUNS = Installation.home().resolve("slides/runs");

  /** Where a lesson's figures come from. */
  public enum Mode {
    LIVE,
    WITHOUT_CAUSE,
    REPLAY
  }

  private final Pager pager;
  private final Path savedRuns;
  private final double scale;

  public LessonRunner(Pager pager) {
    this(pager, SAVED_RUNS, 1);
  }

  /** A scale below 1 makes the experiments shorter and smaller, and their figures unreliable. */
  LessonRunner(Pager pager, Path savedRuns, double scale) {
    this.pager = pager;
    this.savedRuns = savedRuns;
    this.scale = scale;
  }

  /** A lesson that has been shown to its end. */
  public final class Completed<R> {
    private final Lesson<R> lesson;
    private final SavedRun<R> run;
    private final LessonOutput output;

    private Completed(Lesson<R> lesson, SavedRun<R> run, LessonOutput output) {
      this.lesson = lesson;
      this.run = run;
      this.output = output;
    }

    List<Claim> claims() {
      return output.claims();
    }

    public boolean claimsHeld() {
      return failedClaims().isEmpty();
    }

    public List<String> failedClaims() {
      return claims().stream().filter(claim -> !claim.held()).map(Claim::text).toList();
    }

    /** Replaces the lesson's saved run by this one, and returns its file. */
    public Path saveRun() throws IOException {
      return run.write(lesson, savedRuns);
    }

    /** Writes the lesson's drawings into the folder, and returns their paths. */
    public List<Path> saveCharts(Path folder, Consumer<String> warnings) throws IOException {
      String name = lesson.outline().name();
      String origin = "From 'threeply lesson " + name + "', " + run.origin() + ".";
      return output.saveCharts(name, origin, folder, warnings);
    }
  }

  public <R> Completed<R> teach(Lesson<R> lesson, Mode mode) throws Exception {
    Lesson.Outline outline = lesson.outline();
    boolean hasCause = mode != Mode.WITHOUT_CAUSE;
    Optional<SavedRun<R>> saved = Optional.empty();
    if (mode == Mode.REPLAY) {
      saved = Optional.of(SavedRun.read(lesson, savedRuns));
    } else {
      LessonResources.checkLimits();
    }
    var out =
        new LessonOutput(pager, hasCause ? Optional.empty() : Optional.of(outline.withoutCause()));
    String replay = saved.map(run -> " (replay of " + run.time() + ")").orElse("");
    pager.begin(outline.name() + ": " + outline.teaches() + replay);
    lesson.introduce(out);
    if (hasCause) {
      out.setAnswer(answer(outline.prediction(), guess(outline.prediction(), out)));
    } else {
      out.nextScreen();
      out.say("In this control run, %s. So a claim should fail.", outline.withoutCause());
    }

    saved.ifPresentOrElse(
        run -> out.say("REPLAY: nothing is measured now. This run was saved on %s.", run.origin()),
        () -> out.say("The experiment is running on this machine..."));
    SavedRun<R> run = saved.isPresent() ? saved.get() : measure(lesson, hasCause);
    lesson.explain(run.result(), out);

    var completed = new Completed<>(lesson, run, out);
    if (mode == Mode.LIVE && !completed.claimsHeld()) {
      out.say("Run it again, or see a saved run: threeply lesson %s --replay", outline.name());
    }
    return completed;
  }

  private <R> SavedRun<R> measure(Lesson<R> lesson, boolean hasCause) throws Exception {
    try (var resources = new LessonResources(hasCause, scale)) {
      return SavedRun.justMeasured(lesson.measure(resources));
    }
  }

  private OptionalInt guess(Lesson.Prediction prediction, LessonOutput out) {
    List<String> choices = prediction.choices();
    out.show(
        "Predict: " + prediction.question(),
        IntStream.range(0, choices.size())
            .mapToObj(i -> (i + 1) + ") " + choices.get(i))
            .collect(Collectors.joining("\n")));
    String typed;
    do {
      typed = pager.ask("Type 1 to " + choices.size() + ", or just Enter: ");
    } while (!typed.matches("[1-" + choices.size() + "]?"));
    pager.beginScreen();
    return typed.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(typed) - 1);
  }

  private static String answer(Lesson.Prediction prediction, OptionalInt guess) {
    String right = prediction.choices().get(prediction.right());
    if (guess.isEmpty()) {
      return "So the answer to the question is \"%s\".".formatted(right);
    }
    return guess.getAsInt() == prediction.right()
        ? "Your prediction was right: \"%s\".".formatted(right)
        : "You predicted \"%s\". The answer is \"%s\"."
            .formatted(prediction.choices().get(guess.getAsInt()), right);
  }
}
