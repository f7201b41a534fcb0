package dev.threeply.hosting.supervisor;

import dev.threeply.serve.CpuSpeed;
import java.util.regex.Pattern;

/** Calibrates {@code /cpu} in a JVM like the servers', on their core. */
final class CalibrationMain {
  static final Pattern RESULT = Pattern.compile("rounds a millisecond: (\\d+)");

  private CalibrationMain() {}

  static void main() {
    System.out.println("rounds a millisecond: " + CpuSpeed.measure());
  }
}
