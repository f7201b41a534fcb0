package dev.threeply.machine;

import static java.util.Objects.requireNonNull;

import dev.threeply.formats.input.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;

/** A new folder that only its owner can read, deleted with its content on closing. */
public record TempFolder(Path path) implements AutoCloseable {
  public static TempFolder create(String purpose) throws IOException {
    return new TempFolder(Files.createTempDirectory("threeply-" + purpose + "-"));
  }

  /** Writes a file in this folder or below it. */
  public Path write(String name, byte[] content) throws IOException {
    Path file = path.resolve(name).normalize();
    if (!file.startsWith(path)) {
      throw new BadInput("'" + name + "' leads out of its folder: use a plain name");
    }
    Files.createDirectories(requireNonNull(file.getParent()));
    return Files.write(file, content);
  }

  /** Writes files by their names. Any of them may be a program, so all are made executable. */
  public void writeAll(Map<String, byte[]> files) throws IOException {
    for (var file : files.entrySet()) {
      write(file.getKey(), file.getValue()).toFile().setExecutable(true);
    }
  }

  /** Lets every user read it. Started by root, nginx and Apache do their work as nobody. */
  public void makeReadableByAll() throws IOException {
    if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (Stream<Path> files = Files.walk(path)) {
        for (Path file : files.toList()) {
          String mode = Files.isDirectory(file) ? "rwxr-xr-x" : "rw-r--r--";
          Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
        }
      }
    }
  }

  @Override
  public void close() {
    try (Stream<Path> files = Files.walk(path)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException _) {
      // A folder that is gone already, or can't be deleted, is no reason to end a run.
    }
  }
}
