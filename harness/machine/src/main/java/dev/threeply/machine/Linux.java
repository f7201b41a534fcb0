package dev.threeply.machine;

/**
 * Says whether the facilities that only Linux has may be used: {@code /proc}, {@code /sys}, {@code
 * taskset}, {@code setsid} and direct system calls. Every use of one asks here first.
 */
public final class Linux {
  /**
   * With this environment variable set to 1, threeply runs as it does on macOS and Windows. The
   * processes that it starts inherit the variable.
   */
  public static final String SWITCH_OFF = "THREEPLY_PORTABLE";

  private static final boolean IS_AVAILABLE =
      System.getProperty("os.name").equals("Linux") && !"1".equals(System.getenv(SWITCH_OFF));

  private Linux() {}

  public static boolean isAvailable() {
    return IS_AVAILABLE;
  }

  /** For a figure that only Linux tells. Elsewhere it is NaN, which a row leaves empty. */
  public static double orUnknown(double figure) {
    return IS_AVAILABLE ? figure : Double.NaN;
  }
}
