package dev.threeply.workshop.lesson;

import dev.threeply.workshop.Excerpt;
import dev.threeply.workshop.Wording;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Takes a class through one lesson.
 *
 * @param ask puts a prompt to the class and gives its answer; empty where there is no terminal
 */
public record LessonRunner(LessonOutput output, Optional<UnaryOperator<String>> ask) {
  /** Tells whether every claim held. */
  public boolean teach(Lesson lesson, boolean withCause) throws Exception {
    LessonResources.checkLimits();
    Lesson.Outline outline = lesson.outline();
    output.print("== " + outline.name() + ": " + outline.teaches());
    output.print(Wording.wrapped(outline.story()));
    for (String reference : outline.sources()) {
      Excerpt excerpt = Excerpt.of(reference);
      output.show(excerpt.place(), excerpt.code());
    }
    if (!withCause) {
      output.say("The cause is taken away: %s. So the claim should fail.", outline.withoutCause());
    }
    OptionalInt guess = withCause ? guess(outline.prediction()) : OptionalInt.empty();
    output.print("-- Running it");
    List<Claim> claims;
    try (var resources = new LessonResources(output, withCause)) {
      claims = lesson.run(resources);
    }
    for (Claim claim : claims) {
      String cause = withCause ? claim.otherwise() : outline.withoutCause();
      output.print(
          Wording.wrapped(
              claim.held()
                  ? "Held: " + claim.text() + "."
                  : "Did not hold: " + claim.text() + ". Likely cause: " + cause + "."));
    }
    boolean held = claims.stream().allMatch(Claim::held);
    if (held) {
      guess.ifPresent(chosen -> mark(outline.prediction(), chosen));
    }
    return held;
  }

  private OptionalInt guess(Lesson.Prediction prediction) {
    if (ask.isEmpty()) {
      output.print(Wording.wrapped(prediction.question()));
      return OptionalInt.empty();
    }
    List<String> choices = prediction.choices();
    output.show(
        Wording.wrapped("Predict: " + prediction.question()),
        IntStream.range(0, choices.size())
            .mapToObj(i -> (i + 1) + ") " + choices.get(i))
            .collect(Collectors.joining("\n")));
    while (true) {
      String typed = ask.get().apply("Type 1 to " + choices.size() + ", or just Enter: ").strip();
      if (typed.isEmpty()) {
        return OptionalInt.empty();
      }
      if (typed.matches("[1-" + choices.size() + "]")) {
        return OptionalInt.of(Integer.parseInt(typed) - 1);
      }
    }
  }

  private void mark(Lesson.Prediction prediction, int chosen) {
    List<String> choices = prediction.choices();
    if (chosen == prediction.right()) {
      output.say("You predicted it: %s.", choices.get(chosen));
    } else {
      output.say(
          "You predicted \"%s\". The run says: %s.",
          choices.get(chosen), choices.get(prediction.right()));
    }
  }
}
