package dev.threeply.generator.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.formats.input.BadInput;
import dev.threeply.formats.results.Sheet;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in a request that gets another value each time.
 *
 * @param name what stands between the braces
 */
record Placeholder(Source source, String name, Escaping escaping) {
  enum Source {
    COLUMN,
    SEQUENCE,
    RANDOM,
    UUID
  }

  private static final String LETTER = "[\\p{L}\\p{M}\\p{N}_]";
  private static final String NAME =
      "(?i:seq\\(\\)|uuid\\(\\)|random\\([^{}()]{0,60}\\))|(?=[\\p{L}_])(?:[\\p{L}\\p{M}\\p{N}_. -]{0,99})"
          + LETTER;

  /** Doubled braces, as other tools write them, mean the same as single ones. */
  private static final Pattern FORM = Pattern.compile("\\{\\{(" + NAME + ")}}|\\{(" + NAME + ")}");

  /** A URL has had its spaces and non-ASCII letters percent-encoded, between braces too. */
  private static final Pattern ENCODED_NAME =
      Pattern.compile("\\{(?:[\\w.(),-]|%20|%[89A-F][0-9A-F]){1,300}}");

  private static final Pattern RANGE =
      Pattern.compile("(?i)random\\( *(-?\\d{1,18}) *, *(-?\\d{1,18}) *\\)");

  /** Text and placeholders in turn: there is one more text than there are placeholders. */
  record Split(List<String> texts, List<Placeholder> placeholders) {}

  /** Without columns, {@code {name}} is text like any other. */
  static Split split(String text, Escaping escaping, boolean withColumns) {
    List<String> texts = new ArrayList<>();
    List<Placeholder> placeholders = new ArrayList<>();
    boolean inJsonString = false;
    int end = 0;
    Matcher match = FORM.matcher(text);
    while (match.find()) {
      String name = Objects.requireNonNullElse(match.group(1), match.group(2));
      Source source = sourceOf(name);
      if (withColumns || source != Source.COLUMN) {
        texts.add(text.substring(end, match.start()));
        inJsonString = endsInJsonString(texts.getLast(), inJsonString);
        boolean quoted = escaping == Escaping.JSON_VALUE && inJsonString;
        placeholders.add(new Placeholder(source, name, quoted ? Escaping.JSON_STRING : escaping));
        end = match.end();
      }
    }
    texts.add(text.substring(end));
    return new Split(texts, placeholders);
  }

  static Split splitPath(String path, boolean withColumns) {
    String readable =
        ENCODED_NAME
            .matcher(path)
            .replaceAll(name -> Matcher.quoteReplacement(URLDecoder.decode(name.group(), UTF_8)));
    Split split = split(readable, Escaping.URL, withColumns);
    List<Placeholder> placed = new ArrayList<>();
    boolean inQuery = false;
    for (Placeholder next : split.placeholders) {
      inQuery |= split.texts.get(placed.size()).contains("?");
      placed.add(inQuery ? next : new Placeholder(next.source, next.name, Escaping.PATH));
    }
    return new Split(split.texts.stream().map(Url::escape).toList(), placed);
  }

  private static Source sourceOf(String name) {
    if (!name.endsWith(")")) {
      return Source.COLUMN;
    }
    return name.equalsIgnoreCase("seq()")
        ? Source.SEQUENCE
        : name.equalsIgnoreCase("uuid()") ? Source.UUID : Source.RANDOM;
  }

  private static boolean endsInJsonString(String text, boolean startsInString) {
    boolean inString = startsInString;
    boolean escaped = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      inString ^= c == '"' && !escaped;
      escaped = c == '\\' && !escaped;
    }
    return inString;
  }

  String column() {
    return Sheet.key(name);
  }

  /** The lowest and highest value of a random number. */
  long[] range() {
    Matcher range = RANGE.matcher(name);
    if (!range.matches() || Long.parseLong(range.group(1)) > Long.parseLong(range.group(2))) {
      throw new BadInput(
          "{"
              + name
              + "} is no range: write two whole numbers, the lower first, like {random(1,100)}");
    }
    return new long[] {Long.parseLong(range.group(1)), Long.parseLong(range.group(2))};
  }
}
