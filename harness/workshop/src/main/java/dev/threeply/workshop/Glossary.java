package dev.threeply.workshop;

import dev.threeply.hosting.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** The terms of {@code docs/glossary.md}, so that each is defined in one place. */
public record Glossary(List<Entry> entries) {
  private static final Pattern ROW = Pattern.compile("(?m)^\\| (?!Term )(.+?) \\| (.+) \\|$");

  /** One term, in each of the forms that texts use, such as "pin" and "pinned". */
  public record Entry(List<String> forms, String meaning) {}

  public static Glossary read() throws IOException {
    String page = Files.readString(Installation.home().resolve("docs/glossary.md"));
    return new Glossary(
        ROW.matcher(page.replace("`", ""))
            .results()
            .map(row -> new Entry(List.of(row.group(1).split(", ")), row.group(2)))
            .toList());
  }

  public String meaningOf(String term) {
    return entries.stream()
        .filter(entry -> entry.forms().contains(term))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("the glossary lacks '" + term + "'"))
        .meaning();
  }
}
