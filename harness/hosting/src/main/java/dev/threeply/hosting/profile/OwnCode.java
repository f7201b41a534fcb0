package dev.threeply.hosting.profile;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.IntStream;

/**
 * Tells the user's own classes from those of libraries and the JDK.
 *
 * @param packages the user's packages, each with all below it; "" is the unnamed package alone
 */
public record OwnCode(Set<String> packages) {
  private static final List<String> CLASS_FOLDERS =
      List.of("BOOT-INF/classes/", "WEB-INF/classes/");

  public OwnCode {
    packages = Set.copyOf(packages);
  }

  /**
   * A Spring Boot jar keeps the user's classes in a folder of their own. Another jar may have its
   * libraries mixed in, so there the main class says whose code it is: for {@code
   * com.example.shop.Main}, all of {@code com.example}. A jar without a main class counts whole.
   */
  public static OwnCode ofJar(Path jar) throws IOException {
    try (var file = new JarFile(jar.toFile())) {
      for (String folder : CLASS_FOLDERS) {
        Set<String> packages = packagesIn(file, folder);
        if (!packages.isEmpty()) {
          return new OwnCode(packages);
        }
      }
      Manifest manifest = file.getManifest();
      String main =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
      return new OwnCode(main == null ? packagesIn(file, "") : Set.of(organisation(main)));
    }
  }

  /** The position of the user's innermost frame, in a stack that starts with the running one. */
  OptionalInt innermostIn(List<StackFrame> stack) {
    return IntStream.range(0, stack.size()).filter(i -> contains(stack.get(i))).findFirst();
  }

  /** Proxies and lambda classes are generated into the user's packages, and have no source. */
  private boolean contains(StackFrame frame) {
    String name = frame.className();
    return !name.contains("$$")
        && packages.stream()
            .anyMatch(own -> own.isEmpty() ? !name.contains(".") : name.startsWith(own + "."));
  }

  private static Set<String> packagesIn(JarFile jar, String folder) {
    return jar.stream()
        .map(JarEntry::getName)
        .filter(name -> name.startsWith(folder) && name.endsWith(".class"))
        .map(name -> name.substring(folder.length()).replaceFirst("/?[^/]*$", "").replace('/', '.'))
        .collect(toSet());
  }

  /** The first two parts of its package, or three where the first two are a code host's. */
  private static String organisation(String className) {
    List<String> parts = List.of(className.split("\\.", -1));
    int length = className.matches("\\w+\\.(github|gitlab)\\..*") ? 3 : 2;
    return String.join(".", parts.subList(0, Math.min(length, parts.size() - 1)));
  }
}
