package dev.threeply.compare.scenario;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What a request waits for, from which Little's law gives the most that an engine can serve.
 *
 * @param waits how many times in turn a request waits for the level's wait
 * @param blocking whether it waits in blocking code, which holds a worker of the loop
 */
public record Theory(int waits, boolean blocking, List<Limit> limits) {
  /**
   * A resource that every engine runs out of alike.
   *
   * @param held how long a request holds one slot; without it, for all its waiting
   */
  public record Limit(String name, int slots, Optional<Duration> held) {}
}
