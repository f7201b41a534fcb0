package dev.threeply.compare.measure;

import static java.util.Objects.requireNonNull;

import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.hosting.ServerFailed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A window that was measured in short slices, without those that something outside disturbed.
 *
 * @param counted the slices that the figures come from
 * @param isClean false if too few slices were undisturbed, so that all of them had to count
 */
record SlicedWindow(List<Slice> counted, List<Slice> leftOut, boolean isClean) {
  static final Duration SLICE = Duration.ofMillis(250);

  /**
   * To replace disturbed slices, a window may run to three times its length plus this many slices.
   */
  private static final int SPARE_SLICES = 8;

  /** The traffic of one slice, and what went on around it. */
  record Slice(RunningLoad.Windows traffic, WindowConditions conditions) {}

  /** Measures until there are undisturbed slices of this length in all, or the time is up. */
  static SlicedWindow measure(
      RunningLoad load,
      ConditionsSampler sampler,
      Duration length,
      SliceSelection selection,
      RepeatAllowance allowance)
      throws InterruptedException, ServerFailed {
    int wanted = (int) Math.ceilDiv(length.toNanos(), SLICE.toNanos());
    Duration each = length.dividedBy(wanted);
    List<Slice> slices = new ArrayList<>();
    RunningLoad.Windows traffic = load.nextSlice();
    long due = System.nanoTime();
    int missing = wanted;
    while (missing > 0 && mayGoOn(slices.size(), wanted, allowance, each)) {
      // Sampling takes a moment, which must not lengthen the slices.
      due = Math.max(due + each.toNanos(), System.nanoTime() + each.toNanos() / 2);
      Thread.sleep(Duration.ofNanos(due - System.nanoTime()));
      RunningLoad.Windows next = load.nextSlice();
      traffic.awaitEnd();
      WindowConditions conditions = sampler.next(traffic.polled());
      slices.add(new Slice(traffic, conditions));
      selection.add(conditions.seconds(), conditions.lostSeconds());
      traffic = next;
      missing = wanted - selection.kept().size();
    }
    load.endSlices();
    return of(slices, selection.kept(), wanted);
  }

  private static boolean mayGoOn(int done, int wanted, RepeatAllowance allowance, Duration slice) {
    return done < wanted || (done < 3 * wanted + SPARE_SLICES && allowance.take(slice));
  }

  /** Keeps the undisturbed slices. If they are under half of those wanted, all slices count. */
  static SlicedWindow of(List<Slice> slices, List<Integer> kept, int wanted) {
    if (2 * kept.size() < wanted) {
      return new SlicedWindow(slices, List.of(), false);
    }
    Map<Boolean, List<Slice>> byKept =
        IntStream.range(0, slices.size())
            .boxed()
            .collect(
                Collectors.partitioningBy(
                    Set.copyOf(kept)::contains,
                    Collectors.mapping(slices::get, Collectors.toList())));
    return new SlicedWindow(
        requireNonNull(byKept.get(true)), requireNonNull(byKept.get(false)), true);
  }

  /** Counts earlier windows, in which the server was still warming, as time that was left out. */
  SlicedWindow afterWarmUpWindows(List<SlicedWindow> earlier) {
    Stream<Slice> warming =
        earlier.stream().flatMap(w -> Stream.concat(w.counted.stream(), w.leftOut.stream()));
    return new SlicedWindow(counted, Stream.concat(warming, leftOut.stream()).toList(), isClean);
  }

  WindowConditions conditions() {
    return WindowConditions.average(counted.stream().map(Slice::conditions).toList());
  }

  /** Waits until the last request of each slice that counts has ended. */
  LevelSummaries summaries() throws InterruptedException {
    return summaries(counted);
  }

  /** Notes in the total row what was left out. Errors in the slices left out are still flagged. */
  Row describe(Row total) throws InterruptedException {
    Row row =
        WindowConditions.describeLeftOut(
            total, conditionsOf(leftOut), isClean ? List.of() : conditionsOf(counted));
    long errors = leftOut.isEmpty() ? 0 : summaries(leftOut).total().errors();
    return errors == 0
        ? row
        : LevelResult.noted(row.flagged(Flag.ERRORS), errors + " errors in the time left out");
  }

  private static List<WindowConditions> conditionsOf(List<Slice> slices) {
    return slices.stream().map(Slice::conditions).toList();
  }

  private static LevelSummaries summaries(List<Slice> slices) throws InterruptedException {
    List<LevelSummaries> each = new ArrayList<>();
    for (Slice slice : slices) {
      each.add(slice.traffic().summaries());
    }
    return LevelSummaries.concat(each);
  }
}
