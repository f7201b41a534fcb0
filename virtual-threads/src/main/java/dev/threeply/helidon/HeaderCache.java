package dev.threeply.helidon;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.threeply.api.HttpException;
import io.helidon.http.Header;
import io.helidon.http.HeaderNames;
import io.helidon.http.HeaderValues;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Turns headers into Helidon's. Most responses repeat the headers of recent ones, which are kept in
 * their encoded form, as a Helidon application keeps its own in constants.
 */
final class HeaderCache {
  private record Entry(String name, String value, Header header) {}

  /** Threads share this without a lock: an entry is immutable, and a lost one is made again. */
  private static final @Nullable Entry[] ENTRIES = new Entry[256];

  private HeaderCache() {}

  static Header get(String name, String value) {
    int slot = Math.floorMod(name.hashCode() + value.hashCode(), ENTRIES.length);
    Entry entry = ENTRIES[slot];
    if (entry == null || !entry.name().equals(name) || !entry.value().equals(value)) {
      entry = new Entry(name, value, encode(name, value));
      ENTRIES[slot] = entry;
    }
    return entry.header();
  }

  private static Header encode(String name, String value) {
    if (!US_ASCII.newEncoder().canEncode(value)) {
      // Helidon would send a question mark in its place.
      throw new HttpException(
          500, "Helidon sends only ASCII in headers, and " + name + " holds more");
    }
    return HeaderValues.createCached(
        HeaderNames.create(name.toLowerCase(Locale.ROOT), name), value);
  }
}
