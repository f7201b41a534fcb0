package dev.threeply.suite;

import dev.threeply.host.Launch;
import dev.threeply.serve.ServeOptions;
import dev.threeply.suite.scenario.Theory;
import java.util.Map;
import java.util.Optional;

/** How many requests a server can have waiting at once, and what it is that they hold. */
record Slots(String name, long count) {
  /** Empty where a waiting request holds nothing but memory. */
  static Optional<Slots> of(Launch launch, Theory theory) {
    if (launch.contestant().peer() != null) {
      Map<String, String> own = launch.contestant().peer().settings();
      return Optional.ofNullable(own.get("threads"))
          .map(usual -> launch.settings().getOrDefault("threads", usual))
          .filter(count -> count.matches("\\d{1,9}"))
          .map(count -> new Slots("threads", Long.parseLong(count)));
    }
    ServeOptions options = ServeOptions.of(launch.settings());
    long processes = options.processes();
    return switch (launch.contestant().name()) {
      case "thread-pool" ->
          Optional.of(new Slots("threads", processes * options.settings().threads()));
      case "event-loop" ->
          Optional.of(new Slots("workers", processes * options.settings().workers()))
              .filter(_ -> theory.blocking());
      default -> Optional.empty();
    };
  }
}
