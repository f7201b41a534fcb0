package dev.threeply.compare.measure;

import dev.threeply.compare.scenario.Procedure;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.generator.LoadRun;
import dev.threeply.generator.accounting.Window;
import dev.threeply.generator.accounting.WindowLimit;
import dev.threeply.generator.accounting.WindowSummary;
import dev.threeply.generator.plan.Plan;
import dev.threeply.hosting.ServerFailed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Batches of a fixed number of requests. Like a slice, a disturbed batch is left out. */
record BatchSeries(List<Batch> all, int wanted) {
  /** One batch, and what went on around it. */
  record Batch(WindowSummary summary, WindowConditions conditions) {
    boolean isUndisturbed() {
      return conditions.lostSeconds() == 0;
    }
  }

  static BatchSeries measure(
      Plan plan, Procedure.Batches batches, ConditionsSampler sampler, RepeatAllowance allowance)
      throws IOException, InterruptedException, ServerFailed {
    List<Batch> all = new ArrayList<>();
    while (all.size() < batches.count() || needsAnother(all, batches.count(), allowance)) {
      try (LoadRun run = LoadRun.open(plan)) {
        run.awaitConnections();
        Window window = run.lastWindow(WindowLimit.of(batches.requests()));
        WindowSummary summary = window.summary();
        all.add(new Batch(summary, sampler.next(window.polled())));
      }
    }
    return new BatchSeries(all, batches.count());
  }

  /** The good responses of all batches, those left out included. */
  long answered() {
    return all.stream().mapToLong(batch -> batch.summary().total().ok()).sum();
  }

  double seconds() {
    return all.stream().mapToDouble(batch -> batch.conditions().seconds()).sum();
  }

  private static boolean needsAnother(List<Batch> all, int wanted, RepeatAllowance allowance) {
    return all.stream().filter(Batch::isUndisturbed).count() < wanted
        && all.size() < 3 * wanted
        && allowance.take(all.getLast().summary().total().length());
  }

  /**
   * The median batch, or the slower of the two in the middle. A failure in any batch is flagged.
   */
  LevelResult result(Row labels) {
    List<Batch> undisturbed = all.stream().filter(Batch::isUndisturbed).toList();
    boolean enough = 2 * undisturbed.size() >= wanted;
    List<Batch> counted = enough ? undisturbed : all;
    List<WindowConditions> disturbed =
        all.stream().filter(batch -> !batch.isUndisturbed()).map(Batch::conditions).toList();
    WindowSummary median =
        counted.stream()
            .map(Batch::summary)
            .sorted(Comparator.comparingDouble(batch -> batch.total().requestsPerSecond()))
            .toList()
            .get((counted.size() - 1) / 2);
    LevelResult result = new LevelSummaries(List.of(median)).result(labels);

    long responses = counted.stream().mapToLong(batch -> batch.summary().total().ok()).sum();
    Row total =
        WindowConditions.average(counted.stream().map(Batch::conditions).toList())
            .describe(result.total(), responses);
    total =
        WindowConditions.describeLeftOut(
            total, enough ? disturbed : List.of(), enough ? List.of() : disturbed);
    long failed =
        all.stream().map(b -> b.summary().total()).mapToLong(t -> t.started() - t.ok()).sum();
    String note = "median of %s batches, with %s failed in all".formatted(counted.size(), failed);
    return result.withTotal(
        LevelResult.noted(failed > 0 ? total.flagged(Flag.ERRORS) : total, note));
  }
}
