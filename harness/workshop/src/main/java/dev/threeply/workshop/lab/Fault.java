package dev.threeply.workshop.lab;

import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.plan.Target;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;

/** What goes wrong beside the workload. A fault's own requests are not in the figures. */
enum Fault {
  NONE("no fault"),
  SLOW_BACKEND("slow backend"),
  BLOCKING_CALL("blocking call"),
  CPU_HOG("CPU hog");

  final String words;

  Fault(String words) {
    this.words = words;
  }

  Duration backendDelay() {
    return this == SLOW_BACKEND ? Duration.ofMillis(500) : Duration.ZERO;
  }

  /** The fault's own requests, if any. Those of all three engines use well under one core. */
  Optional<Plan> requests(URI server) {
    return switch (this) {
      case NONE, SLOW_BACKEND -> Optional.empty();
      case BLOCKING_CALL -> Optional.of(everySecond(server + "stall?ms=400"));
      case CPU_HOG -> Optional.of(everySecond(server + "cpu?ms=200"));
    };
  }

  private static Plan everySecond(String url) {
    return Plan.of(Target.of(url)).withConnections(2).withPace(new Pace.Even(1));
  }
}
