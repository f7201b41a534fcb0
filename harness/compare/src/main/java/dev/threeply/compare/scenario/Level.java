package dev.threeply.compare.scenario;

import dev.threeply.formats.input.Durations;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.StringJoiner;

/**
 * One step of load.
 *
 * @param idle further connections that ask once and then stay silent
 * @param rate requests a second; without it, each connection asks again once it is answered
 * @param waitTime what stands for {@code {wait_ms}} in the routes
 */
public record Level(int connections, int idle, OptionalDouble rate, Optional<Duration> waitTime) {
  public static Level of(int connections) {
    return new Level(connections, 0, OptionalDouble.empty(), Optional.empty());
  }

  public int allConnections() {
    return connections + idle;
  }

  public Level atRate(double perSecond) {
    return new Level(connections, idle, OptionalDouble.of(perSecond), waitTime);
  }

  public Level waiting(Duration time) {
    return new Level(connections, idle, rate, Optional.of(time));
  }

  @Override
  public String toString() {
    StringJoiner words = new StringJoiner(", ");
    words.add(String.format(Locale.ROOT, "%,d connections", allConnections()));
    rate.ifPresent(perSecond -> words.add(String.format(Locale.ROOT, "%,.0f req/s", perSecond)));
    waitTime.ifPresent(time -> words.add(Durations.format(time) + " wait"));
    return words.toString();
  }
}
