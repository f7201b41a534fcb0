package dev.threeply.compare.scenario;

import dev.threeply.formats.input.Durations;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;

/**
 * What clients ask for and how they behave, at every level.
 *
 * @param readRate bytes a second that each connection reads at most
 */
public record TrafficSpec(
    List<Route> routes,
    Duration think,
    Duration timeout,
    OptionalLong readRate,
    Set<Trait> traits) {

  /** Departures from the usual. */
  public enum Trait {
    NEW_CONNECTIONS,
    RANDOM_ARRIVALS,
    /** The scenario sets out to overload the server, so errors don't fail the command. */
    ERRORS_EXPECTED
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** The routes that share a level's connections. */
  public List<Route> mix() {
    return routes.stream().filter(route -> route.own().isEmpty()).toList();
  }

  /** The routes with connections of their own. */
  public List<Route> beside() {
    return routes.stream().filter(route -> route.own().isPresent()).toList();
  }

  /** Whether a level's wait reaches the server, through {@code {wait_ms}} in a path. */
  public boolean usesWait() {
    return routes.stream().anyMatch(Route::usesWait);
  }

  public int connectionsBeside() {
    return routes.stream().flatMap(r -> r.own().stream()).mapToInt(Level::connections).sum();
  }

  /** In words that are safe to share. */
  public String describe() {
    StringJoiner words = new StringJoiner("; ");
    routes.forEach(route -> words.add(route.describe()));
    if (think.isPositive()) {
      words.add("think " + Durations.format(think));
    }
    readRate.ifPresent(rate -> words.add("each reads " + rate + " bytes/s"));
    if (has(Trait.RANDOM_ARRIVALS)) {
      words.add("Poisson arrivals");
    }
    return words.add("timeout " + Durations.format(timeout)).toString();
  }
}
