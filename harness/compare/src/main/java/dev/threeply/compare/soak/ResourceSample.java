package dev.threeply.compare.soak;

import java.util.function.Consumer;

/** What a server holds at one moment. A figure that could not be measured is NaN. */
record ResourceSample(double heapMib, double footprintMib, double descriptors) {
  /** Reports on each figure. Requests in flight come and go, so each may grow a little. */
  boolean isFlatSince(ResourceSample first, Consumer<String> lines) {
    boolean flat = isFlat("live heap", heapMib, first.heapMib + 3, lines);
    flat &= isFlat("memory in use", footprintMib, 1.2 * first.footprintMib, lines);
    flat &= isFlat("descriptors", descriptors, first.descriptors + 150, lines);
    return flat;
  }

  private static boolean isFlat(String what, double last, double most, Consumer<String> lines) {
    boolean grew = last > most;
    lines.accept(
        "  " + what + ": " + (Double.isNaN(last + most) ? "not measured" : grew ? "grew" : "flat"));
    return !grew;
  }
}
