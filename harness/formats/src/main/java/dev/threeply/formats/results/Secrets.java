package dev.threeply.formats.results;

import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps passwords, tokens and cookies out of what people share: results, reports and logs. */
public final class Secrets {
  private static final String HIDDEN = "***";
  private static final String SECRET_NAME =
      "(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|signature|auth|session(?:id)?"
          + "|(?<![a-z])(?:key|sig)|(?:api|access|secret|private)key)";
  private static final String NOT_HIDDEN = "(?!\\*{3}(?![^\\s&;,}'\"]))";

  /**
   * A mistake in a file is told as "key: expected ...", and its key may well be a secret's name.
   */
  private static final String NOT_OUR_MESSAGE = "(?!expected |missing: |unknown key: )";

  private static final String VALUE = NOT_HIDDEN + "(?:\"[^\"]*+\"|'[^']*+'|\\{[^}]*+}|[^\\s&;]++)";

  /** In each, group 1 stays and the rest of the match is hidden. */
  private static final List<Pattern> SECRETS =
      Stream.of(
              "(://)[^\\s/]*(?=@)",
              "(://)[^\\s/:@]++:(?!\\d++[/?;])[^\\s@]*+(?=@)",
              "(^|[\\s'\"])[^\\s/:@'\"]++:(?!\\d++[/?]|//|\\S*://|oracle:)\\S*(?=@)",
              "(jdbc:oracle:\\w++:)[^\\s@]++(?=@)",
              "((?:(?:authorization|cookie)\"?\\s?[:=]|-"
                  + SECRET_NAME
                  + ":)\\s*+)"
                  + NOT_OUR_MESSAGE
                  + NOT_HIDDEN
                  + ".++",
              "(" + SECRET_NAME + "\"?\\s?=\\s?)" + VALUE,
              "(" + SECRET_NAME + "\"\\s?:\\s?)" + VALUE,
              "(--[\\w-]{0,40}" + SECRET_NAME + "\\s++)" + VALUE)
          .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE))
          .toList();

  /** A secret can sit in a header of any name, so only these keep their values. */
  private static final Pattern HARMLESS_HEADER =
      Pattern.compile(
          "accept(-\\w+)?|content-(type|length|encoding)|connection|host|user-agent|cache-control"
              + "|transfer-encoding|range|expect",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern HEADER_OPTION =
      Pattern.compile("(?s)(-[a-z]*H|--header=)([^:]*):(.*)");
  private static final Pattern SECRET_OPTION =
      Pattern.compile("-[ACP]|--(?i:cookie|[\\w-]*" + SECRET_NAME + ")");
  private static final Pattern SECRET_SETTING = Pattern.compile("(?i)[\\w.-]*" + SECRET_NAME + "=");
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");

  private Secrets() {}

  public static String redact(String text) {
    String redacted = text;
    for (Pattern secret : SECRETS) {
      redacted = secret.matcher(redacted).replaceAll("$1" + HIDDEN);
    }
    return redacted;
  }

  /** One {@code name=value} that is safe to show. Its value may hold spaces. */
  public static String setting(String word) {
    Matcher secret = SECRET_SETTING.matcher(word);
    return secret.lookingAt() ? secret.group() + HIDDEN : redact(word);
  }

  /** A header line that is safe to show. */
  public static String header(String name, String value) {
    boolean harmless = HARMLESS_HEADER.matcher(name.strip()).matches();
    return name.strip() + ": " + (harmless ? value.strip() : HIDDEN);
  }

  /** A command line that is safe to show, quoted for a POSIX shell. */
  public static String command(List<String> words) {
    StringJoiner line = new StringJoiner(" ");
    String previous = "";
    for (String word : words) {
      line.add(quoted(argument(previous, word)));
      previous = word;
    }
    return line.toString();
  }

  private static String argument(String previous, String word) {
    if (SECRET_OPTION.matcher(previous).matches()) {
      return HIDDEN;
    }
    if (word.length() > 2 && (word.startsWith("-A") || word.startsWith("-C"))) {
      return word.substring(0, 2) + HIDDEN;
    }
    boolean followsOption = previous.matches("-[a-z]*H|--header");
    Matcher header = HEADER_OPTION.matcher(followsOption ? "-H" + word : word);
    if (header.matches()) {
      return (followsOption ? "" : header.group(1)) + header(header.group(2), header.group(3));
    }
    return setting(word.replaceFirst("^[^-/][^/]*(?=@)", HIDDEN));
  }

  private static String quoted(String word) {
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
