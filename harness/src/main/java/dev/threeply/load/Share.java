package dev.threeply.load;

/** One thread's part of a run: number {@code index} of {@code count}. */
record Share(int index, int count) {
  long of(long total) {
    return total / count + (index < total % count ? 1 : 0);
  }
}
