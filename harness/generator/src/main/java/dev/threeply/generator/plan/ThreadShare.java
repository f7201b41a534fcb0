package dev.threeply.generator.plan;

/** One thread's part of a run: number {@code index} of {@code count}. */
public record ThreadShare(int index, int count) {
  public long of(long total) {
    return total / count + (index < total % count ? 1 : 0);
  }
}
