package dev.threeply.cli;

import dev.threeply.formats.input.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The file from which {@code load} or {@code ab} takes a request body. */
final class LoadBodyFile {
  private static final long MIB = 1024 * 1024;

  private LoadBodyFile() {}

  /** A request body, byte for byte. It is held twice, so it may take a quarter of the heap. */
  static byte[] read(Path file) {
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
}
