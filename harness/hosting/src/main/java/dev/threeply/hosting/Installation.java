package dev.threeply.hosting;

import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;

/** Where this copy of threeply is, and which. */
public final class Installation {
  private Installation() {}

  /** The launcher says where the clone is. Without it: {@code HOME/harness/hosting/target/CODE}. */
  public static Path home() {
    String home = System.getProperty("threeply.home");
    if (home != null) {
      return Path.of(home);
    }
    var code = Installation.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(code.toString())).resolve("../../../..").normalize();
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Installation.class.getPackage().getImplementationVersion(), "");
  }

  /** A program of the JDK that runs this one, such as {@code java}. */
  public static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
