package dev.threeply.workloads;

import dev.threeply.api.Request;
import dev.threeply.api.Response;
import java.util.HexFormat;

/** Work that never waits. The amount is fixed, so on a shared core it takes longer. */
public final class Computation {
  private static final Parameter MS = new Parameter("ms", 10, 0, 10_000);
  private static final int ROUNDS_A_CALL = 1_000;

  private Computation() {}

  static Response answer(long roundsPerMilli, Request request) {
    long result = run(roundsPerMilli * MS.of(request));
    return Response.text("Computed " + HexFormat.of().toHexDigits(result) + "\n");
  }

  /** Each round needs the one before, so no compiler can skip or overlap them. */
  public static long run(long rounds) {
    long state = 1;
    for (long left = rounds; left > 0; left -= ROUNDS_A_CALL) {
      state = scramble(state, (int) Math.min(left, ROUNDS_A_CALL));
    }
    return state;
  }

  /** This is short and called often, so that the JIT compiles it within the first request. */
  private static long scramble(long state, int rounds) {
    for (int i = 0; i < rounds; i++) {
      state ^= state << 13;
      state ^= state >>> 7;
      state ^= state << 17;
    }
    return state;
  }
}
