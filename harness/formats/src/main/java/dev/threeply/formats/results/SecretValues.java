package dev.threeply.formats.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A set of secret values, which it masks wherever they appear. Any thread may use it. */
final class SecretValues {
  static final String MASK = "***";

  /** Only a value like this is masked within a word. Any other may be there by chance. */
  private static final Pattern DISTINCTIVE =
      Pattern.compile("(?s)(?=.*[A-Za-z])(?=.*\\d).{8,}|.{20,}");

  /**
   * Masking these would garble figures, paths and sentences, and give the value away by the gaps.
   * They are hidden only where they follow their name.
   */
  private static final Pattern TOO_COMMON =
      Pattern.compile(
          "(?is).{0,3}|[a-z]{0,5}|[\\d.,]{0,7}|\\*+|.*\\{\\{.*|default|enabled|disabled|required|bearer|secret|password|postgres|localhost|threeply");

  /** The longest come first, so that a value which holds another is masked whole. */
  private final Set<String> values =
      new ConcurrentSkipListSet<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  /** Adds the value, and the forms that it takes in a URL, in JSON and within quotes. */
  void add(String value) {
    String bare = value.strip().replaceAll("^[\"'{]|[\"'},)\\]]{1,4}$", "");
    if (TOO_COMMON.matcher(value.strip()).matches() || isPath(bare)) {
      return;
    }
    String encoded = URLEncoder.encode(bare, UTF_8);
    Stream.concat(
            Stream.of(
                value.strip(),
                bare,
                urlDecoded(bare),
                encoded,
                encoded.replace("+", "%20"),
                bare.replace("\\", "\\\\").replace("\"", "\\\"")),
            bare.lines())
        .filter(form -> !TOO_COMMON.matcher(form).matches())
        .forEach(values::add);
  }

  /** Adds the value as it is, however common. */
  void addEvenIfCommon(String value) {
    if (!value.matches("[\\s*]*")) {
      values.add(value.strip());
    }
  }

  String mask(String text) {
    String masked = text;
    for (String value : values) {
      if (masked.contains(value)) {
        masked =
            DISTINCTIVE.matcher(value).matches()
                ? masked.replace(value, MASK)
                : masked.replaceAll(asWholeWord(value), MASK);
      }
    }
    return masked;
  }

  /** A plain word is also part of a longer one where an underscore joins it, as in a JSON key. */
  private static String asWholeWord(String value) {
    String letter = value.matches("[A-Za-z_]+") ? "\\w" : "[A-Za-z0-9]";
    return "(?:(?<!%s)|(?<=%%\\p{XDigit}{2}|\\\\[nrt]))%s(?!%s)"
        .formatted(letter, Pattern.quote(value), letter);
  }

  /** The variable PWD, or a setting such as {@code key-file}, names a file and is no secret. */
  private static boolean isPath(String value) {
    return value.startsWith("/") && new File(value).exists();
  }

  private static String urlDecoded(String value) {
    try {
      return URLDecoder.decode(value, UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return value;
    }
  }
}
