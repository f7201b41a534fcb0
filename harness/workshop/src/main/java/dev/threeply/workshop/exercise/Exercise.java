package dev.threeply.workshop.exercise;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.threeply.formats.input.BadInput;
import dev.threeply.hosting.Installation;
import dev.threeply.serve.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The exercises. Each is known by the name of its class. */
public enum Exercise {
  UNBLOCK("Unblock", "Unblock this handler"),
  PARALLEL("Parallel", "Make these calls parallel"),
  PROTECT("Protect", "Protect this backend"),
  DEADLINE("Deadline", "Set a deadline"),
  RELAY("Relay", "Stream this report");

  private static final int LARGEST_BYTES = 4 << 20;

  private final String className;
  private final String title;

  Exercise(String className, String title) {
    this.className = className;
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** As it is handed out. */
  public Path file() {
    return Installation.home().resolve("slides/exercises/" + className + ".java");
  }

  public Path solution() {
    return file().resolveSibling("solutions/" + className + ".java");
  }

  /** The exercise that a file works on, whatever the file is called. */
  public static Exercise in(Path file) throws IOException {
    if (!Files.isRegularFile(file) || Files.size(file) > LARGEST_BYTES) {
      throw new BadInput(
          "'" + file + "' is no source file: 'threeply exercise' lists the exercises");
    }
    // Only ASCII is looked for. The compiler judges the rest.
    String source = Files.readString(file, ISO_8859_1);
    return Stream.of(values())
        .filter(
            one ->
                Pattern.compile("(class|record)\\s+" + one.className + "\\b")
                    .matcher(source)
                    .find())
        .findFirst()
        .orElseThrow(
            () ->
                new BadInput(
                    "'"
                        + file
                        + "' has no exercise's class: keep its name, such as Unblock, and save it as UTF-8"));
  }

  /** Tries the file on each engine, reports each outcome, and tells whether all passed. */
  public boolean check(Path file, Consumer<String> report)
      throws IOException, InterruptedException {
    try (ExecutorService threads = Executors.newFixedThreadPool(Engines.HEADLINE.size())) {
      List<Future<Optional<String>>> outcomes =
          Engines.HEADLINE.stream()
              .map(engine -> threads.submit(() -> failureOn(engine, file)))
              .toList();
      boolean passed = true;
      for (int i = 0; i < outcomes.size(); i++) {
        Optional<String> failure = outcomes.get(i).get();
        report.accept(
            "%-16s %s"
                .formatted(
                    Engines.HEADLINE.get(i), failure.map(why -> "fails: " + why).orElse("passes")));
        passed &= failure.isEmpty();
      }
      return passed;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof BadInput mistake) {
        throw mistake;
      }
      throw new IOException(e.getCause());
    }
  }

  private Optional<String> failureOn(String engine, Path file)
      throws IOException, InterruptedException {
    try (var rig = new ExerciseRig(engine, file)) {
      switch (this) {
        case UNBLOCK -> Checks.unblock(rig);
        case PARALLEL -> Checks.parallel(rig);
        case PROTECT -> Checks.protect(rig);
        case DEADLINE -> Checks.deadline(rig);
        case RELAY -> Checks.relay(rig);
      }
      return Optional.empty();
    } catch (ExerciseRig.CheckFailure e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }
}
