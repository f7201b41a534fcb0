package dev.threeply.hosting;

import java.time.Duration;
import java.util.List;

/**
 * How a peer is built when it is first used, and again when its sources have changed.
 *
 * @param sources the files and folders that it is built from
 * @param product the file that the command makes
 */
public record PeerBuild(List<String> command, List<String> sources, String product) {
  /** The version of a peer that can be built and has not been. */
  public static final String PENDING = "built on first use";

  /** A first build downloads its libraries. */
  public static final Duration DEADLINE = Duration.ofMinutes(10);
}
