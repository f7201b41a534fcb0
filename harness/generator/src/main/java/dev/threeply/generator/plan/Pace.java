package dev.threeply.generator.plan;

import dev.threeply.formats.input.BadInput;
import java.time.Duration;

/** When requests start. */
public sealed interface Pace {
  /** Each connection sends its next request when it has had its answer and thought about it. */
  record Closed(Duration think) implements Pace {}

  /** Requests arrive on a schedule, whatever the server does. Latency runs from the schedule. */
  sealed interface Open extends Pace {
    double perSecond();
  }

  /** At equal intervals. */
  record Even(double perSecond) implements Open {
    public Even {
      checkRate(perSecond);
    }
  }

  /** At random, as independent users do. */
  record Poisson(double perSecond) implements Open {
    public Poisson {
      checkRate(perSecond);
    }
  }

  private static void checkRate(double perSecond) {
    if (!(perSecond >= 0.001 && perSecond <= 10_000_000)) {
      throw new BadInput("the rate must be from 0.001 to 10000000 requests a second");
    }
  }
}
