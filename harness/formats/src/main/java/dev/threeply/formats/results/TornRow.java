package dev.threeply.formats.results;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;

/**
 * Finds a last row that a full disk or a power cut has torn. Each row is written with its line
 * break, and no cell holds one. So a torn row has no line break, and fewer cells than the header.
 */
final class TornRow {
  private static final int LONGEST_ROW = 4 << 20;

  private TornRow() {}

  /** The position of its first byte. Empty for a whole file, and for one that we didn't write. */
  static OptionalLong start(Path path) throws IOException {
    try (var in = Files.newInputStream(path)) {
      String header = new String(in.readNBytes(4096), ISO_8859_1).lines().findFirst().orElse("");
      if (!header.startsWith("format,") || !header.contains(",machine,")) {
        return OptionalLong.empty();
      }
      try (var file = new RandomAccessFile(path.toFile(), "r")) {
        String lastLine = lastLine(file);
        boolean torn = !lastLine.isBlank() && cells(lastLine) < cells(header);
        return torn ? OptionalLong.of(file.length() - lastLine.length()) : OptionalLong.empty();
      }
    }
  }

  /** What follows the last line break, with a character for each byte. */
  private static String lastLine(RandomAccessFile file) throws IOException {
    byte[] end = new byte[(int) Math.min(file.length(), LONGEST_ROW)];
    file.seek(file.length() - end.length);
    file.readFully(end);
    String text = new String(end, ISO_8859_1);
    int lineBreak = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));
    return lineBreak < 0 ? "" : text.substring(lineBreak + 1);
  }

  private static int cells(String line) {
    int cells = 1;
    boolean quoted = false;
    for (int i = 0; i < line.length(); i++) {
      quoted ^= line.charAt(i) == '"';
      cells += line.charAt(i) == ',' && !quoted ? 1 : 0;
    }
    return cells;
  }
}
