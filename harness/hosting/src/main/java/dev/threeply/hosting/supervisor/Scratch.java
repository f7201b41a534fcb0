package dev.threeply.hosting.supervisor;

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

/** A temporary folder, deleted with its content on closing. */
record Scratch(Path path) implements AutoCloseable {
  static Scratch create() throws IOException {
    return new Scratch(Files.createTempDirectory("threeply-host-"));
  }

  /** Writes a file in this folder or below it. */
  Path write(String name, byte[] content) throws IOException {
    Path file = path.resolve(name).normalize();
    if (!file.startsWith(path)) {
      throw new BadInput("'" + name + "' leads out of its folder: use a plain name");
    }
    Files.createDirectories(requireNonNull(file.getParent()));
    return Files.write(file, content);
  }

  /** Writes the files that were sent along. Any of them may be a peer's program. */
  void writeAll(Map<String, byte[]> uploads) throws IOException {
    for (var upload : uploads.entrySet()) {
      write(upload.getKey(), upload.getValue()).toFile().setExecutable(true);
    }
  }

  /** Started by root, nginx and Apache do their work as nobody, who must be able to read. */
  static void showToAll(Path tree) throws IOException {
    if (tree.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (Stream<Path> files = Files.walk(tree)) {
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
      // It is gone already, or the system's own cleaning gets it. Neither should end a run.
    }
  }
}
