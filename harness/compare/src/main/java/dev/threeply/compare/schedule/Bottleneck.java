package dev.threeply.compare.schedule;

import dev.threeply.formats.results.Column;
import dev.threeply.formats.results.Flag;
import dev.threeply.formats.results.Row;
import java.util.Optional;

/**
 * What kept a server from serving more.
 *
 * @param resource what ran out, in words that follow "limited by"
 * @param evidence what shows it; may be empty
 */
public record Bottleneck(String resource, String evidence) {
  public static final Bottleneck NOT_FOUND = new Bottleneck("not found", "");
  public static final String CONNECTIONS = "connections";
  private static final double BUSY_PERCENT = 85;
  private static final double KEPT_UP = 0.95;

  /** Present if the server served the fixed rate that it was offered. */
  public static Optional<Bottleneck> ofOfferedRate(Row row) {
    double offered = row.number(Column.RATE).orElse(Double.POSITIVE_INFINITY);
    // Random arrivals in a short window can fall short of their rate by this much.
    double chance =
        3 * Math.sqrt(offered / row.number(Column.SECONDS).orElse(Double.POSITIVE_INFINITY));
    double served = row.number(Column.REQUESTS_PER_SECOND).orElse(0);
    return served > 0 && served >= Math.min(KEPT_UP * offered, offered - chance)
        ? Optional.of(new Bottleneck("the offered rate", ""))
        : Optional.empty();
  }

  /** Whose CPU had no time to spare. If ours had none, the server may have had more to give. */
  public static Optional<Bottleneck> ofCpu(Row row) {
    if (row.has(Flag.BACKEND_BOUND)) {
      return Optional.of(
          new Bottleneck("the backend's CPU", "threeply's own backend was at its limit"));
    }
    if (row.has(Flag.GENERATOR_BOUND)) {
      return Optional.of(
          new Bottleneck("the generator's CPU", "threeply's own load generator was at its limit"));
    }
    long busy = Math.min(100, Math.round(row.number(Column.SERVER_CPU_PERCENT).orElse(0)));
    return Optional.of(new Bottleneck("server CPU", "its cores were " + busy + "% busy"))
        .filter(_ -> isServerBusy(row));
  }

  public static boolean isServerBusy(Row row) {
    return row.number(Column.SERVER_CPU_PERCENT).orElse(0) >= BUSY_PERCENT;
  }

  public Row describe(Row row) {
    return row.with(Column.LIMITED_BY, resource).with(Column.LIMIT_EVIDENCE, evidence);
  }
}
