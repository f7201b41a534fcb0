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
 * Linux's {@code /proc}. On other systems, and for a process that has gone, files read as empty.
 */
final class Proc {
  /** The unit of CPU times in {@code /proc}, which Linux keeps at 1/100 s for programs. */
  static final Duration TICK = Duration.ofMillis(10);

  private static final Pattern SPACES = Pattern.compile("\\s+");

  private Proc() {}

  static boolean exists() {
    return Files.exists(Path.of("/proc/self/stat"));
  }

  static List<String> lines(String file) {
    try {
      return Files.readAllLines(Path.of(file), ISO_8859_1);
    } catch (IOException absent) {
      return List.of();
    }
  }

  static List<String> words(String line) {
    return SPACES.splitAsStream(line.strip()).toList();
  }

  /** The first word after the label, on the first line that starts with it. */
  static Optional<String> word(String file, String label) {
    return lines(file).stream()
        .filter(line -> line.startsWith(label))
        .map(line -> words(line.substring(label.length())).getFirst())
        .findFirst();
  }

  /** Empty also where the file says "unlimited" or "max". */
  static OptionalLong number(String file, String label) {
    return word(file, label).stream()
        .filter(word -> word.matches("\\d{1,18}"))
        .mapToLong(Long::parseLong)
        .findFirst();
  }
}
