package dev.threeply.generator.accounting;

import dev.threeply.formats.input.BadInput;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/** How far a window goes: until its time is over or its requests have started, whichever first. */
public record WindowLimit(Optional<Duration> length, OptionalLong requests) {
  public WindowLimit {
    if (length.isEmpty() && requests.isEmpty()) {
      throw new IllegalArgumentException("a window needs an end");
    }
    if (!length.map(Duration::isPositive).orElse(true)) {
      throw new BadInput("the duration must be more than 0");
    }
    if (requests.orElse(1) < 1) {
      throw new BadInput("the number of requests must be at least 1");
    }
  }

  public static WindowLimit of(Duration length) {
    return new WindowLimit(Optional.of(length), OptionalLong.empty());
  }

  public static WindowLimit of(long requests) {
    return new WindowLimit(Optional.empty(), OptionalLong.of(requests));
  }
}
