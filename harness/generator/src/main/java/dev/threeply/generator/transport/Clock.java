package dev.threeply.generator.transport;

/** Nanoseconds that only rise and are never negative, so that they compare with plain {@code <}. */
public final class Clock {
  public static final long NEVER = Long.MAX_VALUE;

  private static final long ORIGIN = System.nanoTime();

  private Clock() {}

  public static long now() {
    return System.nanoTime() - ORIGIN;
  }
}
