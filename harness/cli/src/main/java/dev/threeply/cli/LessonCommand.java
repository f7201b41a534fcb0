package dev.threeply.cli;

import dev.threeply.serve.Logs;
import dev.threeply.workshop.lesson.Lesson;
import dev.threeply.workshop.lesson.LessonOutput;
import dev.threeply.workshop.lesson.LessonRunner;
import java.io.Console;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "lesson",
    description = {
      "Runs a lesson: some source, a prediction, an experiment on the real engines, and its result.",
      "With no name it lists the lessons. The exit status is 1 if a lesson's claim didn't hold."
    },
    footer = {
      "",
      "Examples:",
      "  threeply lesson starvation",
      "  threeply lesson starvation --without-cause"
    },
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class)
final class LessonCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "NAME", arity = "0..1", description = "The lesson to run.")
  @Nullable String name;

  @Option(
      names = "--without-cause",
      description = "The control experiment, in which the claim should fail.")
  boolean withoutCause;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Also save the drawings, in DIR/charts.")
  @Nullable Path out;

  @Override
  public Integer call() throws Exception {
    PrintWriter terminal = spec.commandLine().getOut();
    if (name == null) {
      Lesson.all().stream()
          .map(Lesson::outline)
          .forEach(one -> terminal.printf("%-17s %s%n", one.name(), one.teaches()));
      return 0;
    }
    Lesson lesson = Lesson.named(name);
    Logs.tidy();
    var output = new LessonOutput(terminal);
    boolean held = new LessonRunner(output, keyboard()).teach(lesson, !withoutCause);
    if (out != null) {
      output
          .save(lesson.outline().name(), out, spec.commandLine().getErr()::println)
          .forEach(terminal::println);
    }
    return held ? 0 : 1;
  }

  private static Optional<UnaryOperator<String>> keyboard() {
    return Optional.ofNullable(System.console())
        .filter(Console::isTerminal)
        .map(console -> prompt -> Objects.requireNonNullElse(console.readLine("%s", prompt), ""));
  }
}
