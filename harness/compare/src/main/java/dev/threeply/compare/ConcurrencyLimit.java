package dev.threeply.compare;

import dev.threeply.compare.scenario.Theory;
import dev.threeply.hosting.LaunchRequest;
import dev.threeply.serve.ServeOptions;
import java.util.Map;
import java.util.Optional;

/** How many requests a server can have waiting at once, and what it is that they hold. */
record ConcurrencyLimit(String name, long count) {
  /** Empty where a waiting request holds nothing but memory. */
  static Optional<ConcurrencyLimit> of(LaunchRequest launch, Theory theory) {
    if (launch.contestant().peer() != null) {
      Map<String, String> own = launch.contestant().peer().settings();
      return Optional.ofNullable(own.get("threads"))
          .map(usual -> launch.settings().getOrDefault("threads", usual))
          .filter(count -> count.matches("\\d{1,9}"))
          .map(count -> new ConcurrencyLimit("threads", Long.parseLong(count)));
    }
    ServeOptions options = ServeOptions.of(launch.settings());
    long processes = options.processes();
    return switch (launch.contestant().name()) {
      case "thread-pool" ->
          Optional.of(new ConcurrencyLimit("threads", processes * options.settings().threads()));
      case "event-loop" ->
          Optional.of(new ConcurrencyLimit("workers", processes * options.settings().workers()))
              .filter(_ -> theory.blocking());
      default -> Optional.empty();
    };
  }
}
