package dev.threeply.report.charts;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.report.model.Groups;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.Point;
import dev.threeply.report.model.Words;
import java.util.List;
import java.util.stream.IntStream;

/** What a chart must say of itself when it is pasted somewhere alone: trials, flags and machine. */
public final class Captions {
  static final String HOW_FLAGS_LOOK = " (drawn hollow)";

  private Captions() {}

  static String of(List<Point> points, Measure measure) {
    String how =
        mostTrials(points, measure) < 2
            ? "One trial: indicative."
            : "Median and range of " + count(points, measure) + " trials.";
    return Words.join(" ", how, flagsAndMachine(points));
  }

  /** Names those who ran and yet have no figure, and so no bar. */
  static String unmeasured(List<Point> points, Measure measure) {
    List<Point> missing =
        points.stream()
            .filter(
                p -> !p.has(measure.column()) && !p.has(Flag.SKIPPED) && !p.has(Flag.SERVER_FAILED))
            .toList();
    return Words.around(
        "Not measured: ", Words.list(Groups.values(missing, p -> p.engineSetup().fullName())), ".");
  }

  /** For figures that are drawn without their range. */
  static String brief(List<Point> points, Measure measure) {
    String how =
        mostTrials(points, measure) < 2
            ? "One trial: indicative."
            : "From " + count(points, measure) + " trials.";
    return Words.join(" ", how, flagsAndMachine(points));
  }

  private static int mostTrials(List<Point> points, Measure measure) {
    return counts(points, measure).max().orElse(0);
  }

  static String flags(List<String> flags) {
    return flags.isEmpty()
        ? "No flags."
        : "Flags" + HOW_FLAGS_LOOK + ": " + String.join(", ", flags) + ".";
  }

  public static String machines(List<String> machines) {
    return machines.size() > 2
        ? machines.size() + " machines, kept apart."
        : Words.around(
            machines.size() == 1 ? "Machine: " : "Machines: ", Words.list(machines), ".");
  }

  private static String count(List<Point> points, Measure measure) {
    int least = counts(points, measure).min().orElse(0);
    int most = mostTrials(points, measure);
    return least == most ? Integer.toString(most) : least + " to " + most;
  }

  private static IntStream counts(List<Point> points, Measure measure) {
    return points.stream()
        .mapToInt(point -> point.trials(measure.column()).size())
        .filter(count -> count > 0);
  }

  static String flagsAndMachine(List<Point> points) {
    List<String> flags =
        points.stream()
            .flatMap(point -> point.flags().stream())
            .filter(
                flag ->
                    !flag.equals(Flag.SKIPPED.label()) && !flag.equals(Flag.SERVER_FAILED.label()))
            .distinct()
            .toList();
    String failed = gaps(points, Flag.SERVER_FAILED);
    return Words.join(
        " ",
        flags.isEmpty() && !failed.isEmpty() ? "" : flags(flags),
        machines(Groups.values(points, point -> point.rows().getFirst().text(Column.MACHINE))),
        Words.around("Server failed: ", failed, "."),
        Words.around("Skipped: ", gaps(points, Flag.SKIPPED), "."));
  }

  private static String gaps(List<Point> points, Flag flag) {
    List<Point> missing = points.stream().filter(point -> point.has(flag)).toList();
    return Words.list(
        Groups.values(
            missing,
            p -> p.engineSetup().fullName() + Words.around(" at ", p.level().describe(), "")));
  }
}
