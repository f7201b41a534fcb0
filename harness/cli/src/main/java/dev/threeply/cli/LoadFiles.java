package dev.threeply.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.formats.input.BadInput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The files that {@code load} and {@code ab} read and write. */
final class LoadFiles {
  private static final long MIB = 1024 * 1024;

  private LoadFiles() {}

  /** A request body, byte for byte. It is held twice, so it may take a quarter of the heap. */
  static byte[] body(Path file) {
    int most = (int) Math.min(1024 * MIB, Runtime.getRuntime().maxMemory() / 4);
    try (InputStream in = Files.newInputStream(file)) {
      byte[] body = Files.size(file) > most ? null : in.readNBytes(most);
      if (body == null || in.read() >= 0) {
        throw new BadInput(
            "%s is over the limit of %s MiB for a body (a quarter of the heap, 1 GiB at most)"
                .formatted(file, most / MIB));
      }
      return body;
    } catch (IOException e) {
      throw new BadInput("can't read the body from " + file + ": check the name and rights", e);
    }
  }

  /** Finds out before a run that its files can be written, and that they would replace nothing. */
  static void reserve(@Nullable Path... files) throws IOException {
    Set<Path> seen = new HashSet<>();
    for (Path file : files) {
      if (file == null) {
        continue;
      }
      if (Files.isRegularFile(file) && Files.size(file) > 0) {
        throw new BadInput(file + " exists, and results are never overwritten: use another name");
      }
      if (!seen.add(file.toAbsolutePath().normalize())) {
        throw new BadInput(file + " is named for two outputs: give each its own file");
      }
      write(file, _ -> {});
    }
  }

  static void write(@Nullable Path file, Consumer<PrintStream> content) throws IOException {
    if (file == null) {
      return;
    }
    try (OutputStream bytes =
        Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      PrintStream out = new PrintStream(new BufferedOutputStream(bytes), false, UTF_8);
      content.accept(out);
      if (out.checkError()) {
        throw new BadInput("can't write all of " + file + ": check the space on its disk");
      }
    } catch (FileSystemException e) {
      throw new BadInput("can't write " + file + ": check that its folder exists and allows it", e);
    }
  }
}
