package dev.threeply.serve;

import java.util.List;

/** Engines by name. */
public final class Engines {
  /** One for each model, in the order in which they are shown. The others are controls. */
  public static final List<String> HEADLINE =
      List.of("thread-pool", "event-loop", "virtual-threads");

  private Engines() {}
}
