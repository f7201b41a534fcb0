package dev.threeply.serve;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;

/** The files that are served without {@code --root}. Their content is always the same. */
public final class SampleFiles {
  private static final int MIB = 1 << 20;

  private SampleFiles() {}

  public static void writeInto(Path root) throws IOException {
    Files.writeString(root.resolve("hello.txt"), "Hello, threeply");
    byte[] mebibyte = numberedLines();
    Files.write(root.resolve("small.txt"), Arrays.copyOf(mebibyte, 64 * 1024));
    Files.write(root.resolve("medium.txt"), mebibyte);
    try (var packed = new GZIPOutputStream(Files.newOutputStream(root.resolve("medium.txt.gz")));
        var large = Files.newOutputStream(root.resolve("large.txt"))) {
      packed.write(mebibyte);
      for (int i = 0; i < 8; i++) {
        large.write(mebibyte);
      }
    }
  }

  private static byte[] numberedLines() {
    var text = new StringBuilder(MIB);
    for (int line = 10_000; text.length() < MIB; line++) {
      text.append(line).append(" Most of a request's life is spent waiting for some other.\n");
    }
    return text.substring(0, MIB).getBytes(US_ASCII);
  }
}
