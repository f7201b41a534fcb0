package dev.threeply.compare.measure;

import dev.threeply.compare.schedule.TimeEstimate;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import dev.threeply.generator.accounting.Figures;
import java.time.Duration;

/** In a steady closed loop, connections = throughput x (latency + think time), or we miscounted. */
final class LittlesLaw {
  private static final double TOLERANCE = 0.10;

  private LittlesLaw() {}

  static Row check(Row row, Figures figures, int connections, Duration think) {
    if (row.has(Flag.NOT_STEADY)) {
      return row;
    }
    double perSecond = figures.perSecond(figures.delivered() + figures.failed());
    double explained = perSecond * (figures.latency().meanMs() / 1e3 + TimeEstimate.seconds(think));
    if (Math.abs(explained - connections) <= TOLERANCE * connections) {
      return row;
    }
    String note =
        "throughput x latency explains %s of %s connections"
            .formatted(Math.round(10 * explained) / 10.0, connections);
    return LevelResult.noted(row.flagged(Flag.LITTLES_LAW), note);
  }
}
