package dev.threeply.compare.measure;

/** How much of a core a server's JIT compilers may use while the server counts as warm. */
enum JitAllowance {
  /** An engine has little code, and its compilers go quiet. */
  ENGINE(0.05, false),

  /** A framework has so much code that some method is always reaching a threshold. */
  FRAMEWORK(0.10, false),

  /**
   * Once a framework's hot code is compiled, the rest matters only on a core with no time spare.
   */
  PRIMED_FRAMEWORK(0.10, true);

  private static final double FULL_CORE = 0.9;

  private final double share;
  private final boolean onlyOnFullCore;

  JitAllowance(double share, boolean onlyOnFullCore) {
    this.share = share;
    this.onlyOnFullCore = onlyOnFullCore;
  }

  /** Both are shares of one core, and the server's includes its compilers'. */
  boolean isExceeded(double compilerShare, double serverShare) {
    return compilerShare > share && (!onlyOnFullCore || serverShare >= FULL_CORE);
  }
}
