package dev.threeply.load;

/** Nanoseconds that only rise and are never negative, so that they compare with plain {@code <}. */
final class Clock {
  static final long NEVER = Long.MAX_VALUE;

  private static final long ORIGIN = System.nanoTime();

  private Clock() {}

  static long now() {
    return System.nanoTime() - ORIGIN;
  }
}
