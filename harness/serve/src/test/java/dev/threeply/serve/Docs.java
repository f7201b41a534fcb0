package dev.threeply.serve;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The code blocks of a page under docs/. */
final class Docs {
  private Docs() {}

  static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(Path.of("../..", "docs", page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
