package dev.threeply.serve;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A new folder that only its owner can read, deleted with its content on closing. */
record TempFolder(Path path) implements AutoCloseable {
  static TempFolder create(String purpose) throws IOException {
    return new TempFolder(Files.createTempDirectory("threeply-" + purpose + "-"));
  }

  @Override
  public void close() throws IOException {
    if (Files.exists(path)) {
      try (Stream<Path> tree = Files.walk(path)) {
        for (Path file : tree.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(file);
        }
      }
    }
  }
}
