package dev.threeply.serve;

import dev.threeply.api.Call;
import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.input.Durations;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;

/** Reads an option's text as a value, or says what it should have been. */
final class OptionValues {
  private OptionValues() {}

  static int number(Option option, String text, int least, int most) {
    if (!text.matches("\\d{1,9}")
        || Integer.parseInt(text) < least
        || Integer.parseInt(text) > most) {
      throw option.mistake("'%s' is not a whole number from %s to %s".formatted(text, least, most));
    }
    return Integer.parseInt(text);
  }

  static Duration timeout(Option option, String text) {
    Duration timeout;
    try {
      timeout = Durations.parse(text);
    } catch (BadInput e) {
      throw option.mistake(String.valueOf(e.getMessage()));
    }
    if (timeout.isZero()) {
      throw option.mistake("must be above zero, such as 30s");
    }
    return timeout;
  }

  static boolean truth(Option option, String text) {
    if (!text.matches("(?i)true|false")) {
      throw option.mistake("'" + text + "' is neither true nor false");
    }
    return Boolean.parseBoolean(text);
  }

  static <E extends Enum<E>> E choice(Option option, String text, Class<E> kind) {
    var choices = new LinkedHashMap<String, E>();
    for (E choice : kind.getEnumConstants()) {
      choices.put(choice.name().toLowerCase(Locale.ROOT).replace('_', '-'), choice);
    }
    E chosen = choices.get(text.strip().toLowerCase(Locale.ROOT));
    if (chosen == null) {
      throw option.mistake("'" + text + "' is none of " + String.join(", ", choices.keySet()));
    }
    return chosen;
  }

  /** The message leaves the text out, since it may hold a password. */
  static URI httpUrl(Option option, String text) {
    try {
      URI url = Call.get(URI.create(text)).url();
      if (url.getRawQuery() == null && url.getRawFragment() == null && url.getPort() <= 65_535) {
        return url;
      }
    } catch (IllegalArgumentException _) {
      // The same advice fits every way to get it wrong.
    }
    throw option.mistake("write it like http://127.0.0.1:9000/path, with no https, user or query");
  }
}
