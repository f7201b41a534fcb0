package dev.threeply.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.input.BadInput;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What makes a response good.
 *
 * @param statuses the good statuses; when empty, 200 to 399
 * @param length the size of the body, in bytes
 * @param text what the body contains somewhere, in UTF-8
 */
public record Check(Set<Integer> statuses, OptionalLong length, String text) {
  public static final Check ANY = new Check(Set.of(), OptionalLong.empty(), "");

  public Check {
    statuses = Set.copyOf(statuses);
    if (statuses.stream().anyMatch(status -> status < 200 || status > 599)) {
      throw new BadInput("an expected status must be from 200 to 599");
    }
    if (length.orElse(0) < 0) {
      throw new BadInput("an expected length must be 0 or more");
    }
  }

  /** The body is this text and nothing else. */
  public static Check exactly(String body) {
    return ANY.withLength(body.getBytes(UTF_8).length).containing(body);
  }

  /** Adds a good status. */
  public Check withStatus(int status) {
    Set<Integer> more = new HashSet<>(statuses);
    more.add(status);
    return new Check(more, length, text);
  }

  public Check withLength(long bytes) {
    return new Check(statuses, OptionalLong.of(bytes), text);
  }

  public Check containing(String part) {
    return new Check(statuses, length, part);
  }

  boolean accepts(int status) {
    return statuses.isEmpty() ? status >= 200 && status < 400 : statuses.contains(status);
  }
}
