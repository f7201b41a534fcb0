package dev.threeply.cli;

import dev.threeply.serve.Logs;
import dev.threeply.workshop.exercise.Exercise;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "exercise",
    description =
        "Checks your answer to an exercise on the three engines. With no file it lists them.",
    footer = {
      "",
      "Example:",
      "  cp slides/exercises/Unblock.java . && threeply exercise Unblock.java"
    },
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class)
final class ExerciseCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "FILE", arity = "0..1", description = "An exercise's .java file.")
  @Nullable Path file;

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    if (file == null) {
      Stream.of(Exercise.values())
          .forEach(one -> out.printf("%-27s %s%n", one.title(), one.file()));
      return 0;
    }
    Logs.tidy();
    Exercise exercise = Exercise.in(file);
    out.println(exercise.title());
    boolean passed = exercise.check(file, out::println);
    out.println(passed ? "Solved. Ours is in " + exercise.solution() : "Not yet.");
    return passed ? 0 : 1;
  }
}
