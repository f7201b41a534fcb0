package dev.threeply.formats.input;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A table of a TOML file, read strictly: a mistake names the file, the key and what fits there. */
public final class TomlTable {
  private final String file;
  private final String prefix;
  private final JsonNode node;

  TomlTable(String file, String prefix, JsonNode node) {
    this.file = file;
    this.prefix = prefix;
    this.node = node;
  }

  /** Refuses any other key, so that a misspelt one is never silently ignored. */
  public TomlTable allowOnly(String... known) {
    List<String> allowed = List.of(known);
    for (String key : keys()) {
      if (!allowed.contains(key)) {
        List<String> alike = allowed.stream().filter(k -> plain(k).equals(plain(key))).toList();
        String expected =
            alike.isEmpty() ? "one of " + String.join(", ", allowed) : alike.getFirst();
        throw new BadInput("%s: %s: unknown key: expected %s".formatted(file, path(key), expected));
      }
    }
    return this;
  }

  /** The keys, in the file's order. */
  public List<String> keys() {
    return node.properties().stream().map(Map.Entry::getKey).toList();
  }

  public boolean has(String key) {
    return node.has(key);
  }

  /** A key that must be there. If it isn't, reading the value says what was expected. */
  public TomlValue get(String key) {
    return new TomlValue(file, path(key), node.path(key));
  }

  public Optional<TomlValue> optional(String key) {
    return has(key) ? Optional.of(get(key)) : Optional.empty();
  }

  private String path(String key) {
    return prefix + key.replaceAll("\\p{Cntrl}", "?");
  }

  private static String plain(String key) {
    return key.toLowerCase(Locale.ROOT).replaceAll("[-_ ]|s$", "");
  }
}
