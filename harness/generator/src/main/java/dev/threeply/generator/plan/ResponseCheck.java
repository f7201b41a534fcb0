package dev.threeply.generator.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.formats.input.BadInput;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What makes a response good.
 *
 * @param statuses the good statuses; when empty, 200 to 299 and 304
 * @param length the size of the body, in bytes
 * @param text what the body contains somewhere, in UTF-8
 */
public record ResponseCheck(Set<Integer> statuses, OptionalLong length, String text) {
  public static final ResponseCheck ANY = new ResponseCheck(Set.of(), OptionalLong.empty(), "");

  public ResponseCheck {
    statuses = Set.copyOf(statuses);
    if (statuses.stream().anyMatch(status -> status < 200 || status > 599)) {
      throw new BadInput("an expected status must be from 200 to 599");
    }
    if (length.orElse(0) < 0) {
      throw new BadInput("an expected length must be 0 or more");
    }
  }

  /** The body is this text and nothing else. */
  public static ResponseCheck exactly(String body) {
    return ANY.withLength(body.getBytes(UTF_8).length).containing(body);
  }

  /** Adds a good status. */
  public ResponseCheck withStatus(int status) {
    Set<Integer> more = new HashSet<>(statuses);
    more.add(status);
    return new ResponseCheck(more, length, text);
  }

  public ResponseCheck withLength(long bytes) {
    return new ResponseCheck(statuses, OptionalLong.of(bytes), text);
  }

  public ResponseCheck containing(String part) {
    return new ResponseCheck(statuses, length, part);
  }

  public boolean accepts(int status) {
    return statuses.isEmpty() ? status / 100 == 2 || status == 304 : statuses.contains(status);
  }

  public boolean looksAtBody() {
    return length.isPresent() || !text.isEmpty();
  }
}
