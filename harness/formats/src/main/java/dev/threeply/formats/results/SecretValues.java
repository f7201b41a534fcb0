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

  /** A shorter value is masked only as a whole word, since it may well be part of another. */
  private static final int DISTINCTIVE_LENGTH = 8;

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

  String mask(String text) {
    String masked = text;
    for (String value : values) {
      if (masked.contains(value)) {
        masked =
            value.length() >= DISTINCTIVE_LENGTH
                ? masked.replace(value, MASK)
                : masked.replaceAll(
                    "(?:(?<![A-Za-z0-9])|(?<=%\\p{XDigit}{2}))"
                        + Pattern.quote(value)
                        + "(?![A-Za-z0-9])",
                    MASK);
      }
    }
    return masked;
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
