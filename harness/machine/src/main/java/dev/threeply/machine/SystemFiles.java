package dev.threeply.machine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * Reads Linux's {@code /proc} and {@code /sys}. On other systems, and for a process that has gone,
 * files read as empty.
 *
 * @param root where {@code /} is. Tests give a folder that imitates another machine.
 */
public record SystemFiles(Path root) {
  /** Without Linux this is a folder that does not exist. */
  public static final SystemFiles LOCAL =
      new SystemFiles(Path.of(Linux.isAvailable() ? "/" : "/no-linux"));

  /** The unit of CPU times in {@code /proc}, which Linux keeps at 1/100 s for programs. */
  static final Duration TICK = Duration.ofMillis(10);

  private static final Pattern SPACES = Pattern.compile("\\s+");

  public Path path(String file) {
    return root.resolve(file.substring(1));
  }

  public List<String> lines(String file) {
    try {
      return Files.readAllLines(path(file), ISO_8859_1);
    } catch (IOException absent) {
      return List.of();
    }
  }

  /** The names of what a folder holds. */
  public List<String> names(String folder) {
    String[] names = path(folder).toFile().list();
    return names == null ? List.of() : List.of(names);
  }

  /** What a symbolic link points to. */
  String link(String file) {
    try {
      return Files.readSymbolicLink(path(file)).toString();
    } catch (IOException absent) {
      return "";
    }
  }

  static List<String> words(String line) {
    return List.of(SPACES.split(line.strip(), -1));
  }

  /** The first word after the label, on the first line that starts with it. */
  Optional<String> word(String file, String label) {
    return lines(file).stream()
        .filter(line -> line.startsWith(label))
        .map(line -> words(line.substring(label.length())).getFirst())
        .findFirst();
  }

  /** Empty also where the file says "unlimited", "max" or -1. */
  OptionalLong number(String file, String label) {
    return word(file, label).stream()
        .filter(word -> word.matches("\\d{1,18}"))
        .mapToLong(Long::parseLong)
        .findFirst();
  }
}
