package dev.threeply.generator;

/** One thread's part of a run: number {@code index} of {@code count}. */
record ThreadShare(int index, int count) {
  long of(long total) {
    return total / count + (index < total % count ? 1 : 0);
  }
}
